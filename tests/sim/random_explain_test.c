/* In random matches, explanations agree with the events, and observing changes nothing. */
#include "random_match.h"
#include "replay/explain/attack.h"
#include "replay/explain/entity.h"
#include "same_world.h"

enum { SEEDS = 96, TICKS = 300, ENTITIES_WATCHED = 6 };

typedef struct observers {
    fs_attack_watch attacks;
    fs_entity_watch entities[ENTITIES_WATCHED];
    int tries;
    json_t *met; /* The verdicts and checks that have come up. */
} observers;

static void see(void *context, const fs_world *world, const fs_decision *decision)
{
    observers *self = context;
    self->tries += decision->kind == FS_DECIDED_TRY;
    fs_attack_watch_see(&self->attacks, world, decision);
    for (size_t i = 0; i < ENTITIES_WATCHED; i++)
        fs_entity_watch_see(&self->entities[i], world, decision);
}

static void require(const random_match *match, bool holds, const char *what, const json_t *finding)
{
    if (holds)
        return;
    fs_error error;
    fs_error_set(&error, "%s: %s", what, finding ? json_dumps(finding, 0) : "");
    random_match_require(match, false, &error);
}

static bool has(const json_t *finding, const char *field, const char *text)
{
    return strcmp(fs_finding_text(finding, field), text) == 0;
}

static bool tells_of(const json_t *finding, const fs_event *event)
{
    if (fs_finding_number(finding, "entity") != event->entity)
        return false;
    if (event->type == FS_EVENT_MISSED)
        return has(finding, "event", "missed") &&
               fs_finding_number(finding, "attack") == event->as.missed.attack &&
               has(finding, "verdict", fs_miss_reason_names[event->as.missed.reason]);
    return has(finding, "verdict", "hit") &&
           fs_finding_number(finding, "attack") == event->as.hit.attack &&
           fs_finding_number(finding, "damage") == event->as.hit.damage &&
           fs_finding_number(finding, "hp") == event->as.hit.hp;
}

/* Each event of an attack has a finding of its own, and no other finding claims one. */
static void check_against_events(const random_match *match, const json_t *draft, fs_events events)
{
    json_t *left = json_copy((json_t *)draft);
    for (const fs_event *event = events.items; event < events.items + events.count; event++) {
        if (!(event->type == FS_EVENT_HIT && event->as.hit.attack) &&
            !(event->type == FS_EVENT_MISSED && event->as.missed.attack))
            continue;
        size_t i = 0;
        while (i < json_array_size(left) && !tells_of(json_array_get(left, i), event))
            i++;
        require(match, json_array_remove(left, i) == 0, "an event has no finding", draft);
    }
    for (size_t i = 0; i < json_array_size(left); i++) {
        const json_t *finding = json_array_get(left, i);
        require(match, has(finding, "event", "") && !has(finding, "verdict", "hit"),
                "it has no event", finding);
    }
    json_decref(left);
}

/* The measures are taken apart from the verdict, so each checks the other. */
static void check_measures(const random_match *match, const json_t *finding)
{
    bool is_rect = json_object_get(finding, "ahead_mm") != NULL;
    bool passes_a_limit =
        fs_finding_number(finding, is_rect ? "ahead_mm" : "distance_mm") >
            fs_finding_number(finding, "reach_mm") ||
        fs_finding_number(finding, "off_angle") > fs_finding_number(finding, "off_angle_limit") ||
        fs_finding_number(finding, "aside_mm") > fs_finding_number(finding, "aside_limit_mm") ||
        -fs_finding_number(finding, "ahead_mm") > match->revision->rules.player.body_radius_mm;
    bool has_missed = fs_finding_number(finding, "missed_by_mm") > 0 ||
                      fs_finding_number(finding, "missed_by_angle") > 0;
    bool is_outside = has(finding, "verdict", "too_far") || has(finding, "verdict", "off_angle") ||
                      has(finding, "verdict", "behind") || has(finding, "verdict", "too_wide") ||
                      has(finding, "verdict", "dodged");
    require(match, passes_a_limit == is_outside && has_missed == is_outside, "the numbers disagree",
            finding);
}

static void check_attacks(const random_match *match, observers *self, fs_events events)
{
    const json_t *draft = self->attacks.draft;
    check_against_events(match, draft, events);
    for (size_t i = 0; i < json_array_size(draft); i++) {
        const json_t *finding = json_array_get(draft, i);
        require(match, !has(finding, "text", ""), "it has no words", finding);
        if (json_object_get(finding, "reach_mm"))
            check_measures(match, finding);
        if (has(finding, "verdict", "invulnerable")) {
            int32_t until_tick = fs_finding_number(finding, "until_tick");
            require(match,
                    json_object_get(finding, "until_tick") &&
                        (until_tick == 0 || until_tick > events.tick),
                    "it has no reason", finding);
        }
        json_object_set_new(self->met, fs_finding_text(finding, "verdict"), json_true());
    }
}

static bool is_refusal(const fs_event *event)
{
    if (event->type == FS_EVENT_SWITCH_RESULT)
        return event->as.switch_result.result != FS_SWITCH_SUCCESS;
    return event->type == FS_EVENT_REJECTED;
}

static void check_entity(const random_match *match, observers *self, const fs_entity_watch *watch,
                         fs_events events)
{
    int refusals = 0;
    int cuts = 0;
    for (const fs_event *event = events.items; event < events.items + events.count; event++) {
        if (event->entity != watch->entity)
            continue;
        refusals += is_refusal(event);
        cuts += event->type == FS_EVENT_SWITCH_INTERRUPTED ||
                (event->type == FS_EVENT_SKILL_PHASE &&
                 event->as.skill_phase.phase == FS_SKILL_CANCELLED);
    }
    for (size_t i = 0; i < json_array_size(watch->draft); i++) {
        const json_t *finding = json_array_get(watch->draft, i);
        refusals -= fs_finding_is(finding, "refused") || fs_finding_is(finding, "buffered");
        require(match,
                !strchr(fs_finding_text(finding, "check"), '_') ||
                    !strstr(fs_finding_text(finding, "text"), fs_finding_text(finding, "check")),
                "the reason is not put into words", finding);
        cuts -= fs_finding_is(finding, "interrupted")
                    ? has(finding, "cause", "hit") || has(finding, "cause", "status")
                    : !has(finding, "skill", "");
        json_object_set_new(self->met, fs_finding_text(finding, "check"), json_true());
    }
    require(match, refusals == 0 && cuts == 0, "the events differ", watch->draft);
}

static void play(observers *self, uint64_t seed)
{
    random_match match = random_match_begin(seed);
    fs_world *unobserved = fs_world_create(&match.world->def);
    fs_attack_watch_open(&self->attacks, 0);
    for (int32_t i = 0; i < ENTITIES_WATCHED; i++)
        self->entities[i] = (fs_entity_watch){.entity = i + 1, .draft = json_array()};
    match.world->def.observer = (fs_observer){see, self};
    for (int tick = 0; tick < TICKS; tick++) {
        fs_error error;
        fs_events events = random_match_step(&match);
        fs_attack_watch_confirm(&self->attacks, events);
        random_match_require(
            &match,
            same_events(events, fs_world_step(unobserved, match.commands, match.command_count),
                        &error),
            &error);
        require(&match, match.world->counters.checksum == unobserved->counters.checksum,
                "the checksum differs", NULL);
        check_attacks(&match, self, events);
        for (size_t i = 0; i < ENTITIES_WATCHED; i++)
            check_entity(&match, self, &self->entities[i], events);
    }
    for (size_t i = 0; i < ENTITIES_WATCHED; i++)
        json_decref(self->entities[i].draft);
    fs_attack_watch_close(&self->attacks);
    fs_world_destroy(unobserved);
    random_match_end(&match);
}

TEST(every_verdict_agrees_with_the_events)
{
    static const char *const expected[] = {"hit",
                                           "reached",
                                           "too_far",
                                           "off_angle",
                                           "behind",
                                           "too_wide",
                                           "behind_wall",
                                           "teammate",
                                           "enemy",
                                           "dead",
                                           "died_first",
                                           "invulnerable",
                                           "over_max_targets",
                                           "dodged",
                                           "outrun",
                                           "stunned",
                                           "on_cooldown",
                                           "out_of_range",
                                           "insufficient_energy",
                                           "locked"};
    observers self = {.met = json_object()};
    for (uint64_t seed = 0; seed < SEEDS; seed++)
        play(&self, seed);
    ck_assert_msg(self.tries > SEEDS * TICKS, "no step was tried twice");
    for (size_t i = 0; i < FS_COUNT(expected); i++)
        ck_assert_msg(json_object_get(self.met, expected[i]), "%s never came up", expected[i]);
    json_decref(self.met);
}
