/* The random matches reach the rare events. Otherwise their properties could hold for nothing. */
#include "random_match.h"

enum { SEEDS = 128, TICKS = 400, ENOUGH = 5, VALUES_MAX = 64 };

typedef struct tally {
    size_t types[VALUES_MAX];
    size_t gfx_stages[VALUES_MAX];
    size_t flight_paths[VALUES_MAX];
    size_t miss_reasons[VALUES_MAX];
    size_t skill_phases[VALUES_MAX];
    size_t status_ends[VALUES_MAX];
    size_t minds[VALUES_MAX];
    size_t refusals[VALUES_MAX];
    size_t modifier_bits[VALUES_MAX];
    size_t later_sections;
    size_t stacked_statuses;
    size_t signals_of_the_departed;
    size_t chained_triggers;
    size_t pushes;
} tally;

static void count_event(tally *seen, const fs_event *event, const fs_world *world)
{
    seen->types[event->type]++;
    if (event->type == FS_EVENT_GFX) {
        seen->gfx_stages[event->as.gfx.stage]++;
    } else if (event->type == FS_EVENT_MISSED) {
        seen->miss_reasons[event->as.missed.reason]++;
    } else if (event->type == FS_EVENT_SKILL_PHASE) {
        seen->skill_phases[event->as.skill_phase.phase]++;
    } else if (event->type == FS_EVENT_STATUS_ENDED) {
        seen->status_ends[event->as.status_ended.reason]++;
    } else if (event->type == FS_EVENT_STATUS_APPLIED) {
        seen->stacked_statuses += event->as.status_applied.stacks > 1;
    } else if (event->type == FS_EVENT_MIND) {
        seen->minds[event->as.mind.mind]++;
    } else if (event->type == FS_EVENT_REJECTED) {
        seen->refusals[event->as.rejected.reason]++;
    } else if (event->type == FS_EVENT_ATTACK_SIGNALED) {
        seen->later_sections += event->as.attack_signaled.section > 1;
        seen->signals_of_the_departed += !fs_world_entity(world, event->entity);
    } else if (event->type == FS_EVENT_HIT && event->as.hit.modifiers < 2 * FS_HIT_TRIGGERED) {
        for (int bit = 0; 1 << bit <= FS_HIT_TRIGGERED; bit++)
            seen->modifier_bits[bit] += event->as.hit.modifiers >> bit & 1;
    }
}

static void count_match(tally *seen, uint64_t seed)
{
    random_match match = random_match_begin(seed);
    const fs_world *world = match.world;
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick == TICKS - 10)
            random_match_wind_up(&match);
        fs_events events = random_match_step(&match);
        for (size_t i = 0; i < events.count; i++)
            count_event(seen, &events.items[i], world);
        for (size_t i = 0; i < world->note_count; i++)
            seen->flight_paths[world->notes[i].skill->flight.path] +=
                world->notes[i].moment == FS_FLIGHT_ARRIVED && world->notes[i].target != 0;
        for (size_t i = 0; i < world->blow_count; i++)
            seen->chained_triggers += world->blows[i].depth > 2;
        FS_EACH (const fs_entity, entity, &world->pools[FS_ENTITIES])
            seen->pushes += entity->push_ticks == 1;
    }
    random_match_end(&match);
}

static void note_if_scarce(fs_error *scarce, const char *name, size_t count)
{
    if (count < ENOUGH)
        fs_error_append(scarce, " %s (%zu)", name, count);
}

static void note_each_scarce(fs_error *scarce, const char *const *names, const size_t *counts)
{
    for (size_t i = 0; names[i]; i++)
        note_if_scarce(scarce, names[i], counts[i]);
}

TEST(the_streams_reach_the_rare_events)
{
    static const char *const modifiers[] = {"critical", "immune",    "absorbed",
                                            "periodic", "triggered", NULL};
    tally seen = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++)
        count_match(&seen, seed);

    fs_error scarce = {0};
    /* These streams never reload: random_reload_test.c does that. */
    for (fs_event_type type = 0; type < FS_EVENT_COUNT; type++)
        if (fs_event_comes_from_steps(type) && type != FS_EVENT_RULES_CHANGED &&
            type != FS_EVENT_MAX_HP_CHANGED)
            note_if_scarce(&scarce, fs_event_layout(type)->name, seen.types[type]);
    note_each_scarce(&scarce, fs_gfx_stage_names, seen.gfx_stages);
    note_each_scarce(&scarce, fs_flight_path_names, seen.flight_paths);
    note_each_scarce(&scarce, fs_miss_reason_names, seen.miss_reasons);
    note_each_scarce(&scarce, fs_skill_phase_names, seen.skill_phases);
    note_each_scarce(&scarce, fs_status_end_names, seen.status_ends);
    note_each_scarce(&scarce, fs_mind_names, seen.minds);
    seen.refusals[FS_REFUSED_RATE_LIMITED] = INT32_MAX; /* Only a server gives it. */
    note_each_scarce(&scarce, fs_refusal_names, seen.refusals);
    note_each_scarce(&scarce, modifiers, seen.modifier_bits);
    note_if_scarce(&scarce, "later sections", seen.later_sections);
    note_if_scarce(&scarce, "stacked statuses", seen.stacked_statuses);
    note_if_scarce(&scarce, "signals of the departed", seen.signals_of_the_departed);
    note_if_scarce(&scarce, "chained triggers", seen.chained_triggers);
    note_if_scarce(&scarce, "pushes", seen.pushes);
    ck_assert_msg(!scarce.message[0], "too few of:%s", scarce.message);
}
