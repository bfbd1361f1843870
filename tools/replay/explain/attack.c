#include "replay/explain/attack.h"

#include "combat/attacks.h"
#include "combat/life.h"
#include "replay/explain/geometry.h"
#include "replay/explain/phrases.h"
#include "replay/explain/targets.h"
#include "rules/clip_names.h"
#include "space/trails.h"

void fs_attack_watch_open(fs_attack_watch *watch, int32_t attack)
{
    *watch = (fs_attack_watch){.attack = attack,
                               .draft = json_array(),
                               .placings = json_object(),
                               .slots = json_array(),
                               .waiting = {json_array(), json_array()}};
}

void fs_attack_watch_close(fs_attack_watch *watch)
{
    json_decref(watch->draft);
    json_decref(watch->placings);
    json_decref(watch->slots);
    json_decref(watch->waiting[0]);
    json_decref(watch->waiting[1]);
}

static json_t *add(fs_attack_watch *watch, const fs_world *world, const char *type, int32_t entity,
                   int32_t attack)
{
    json_t *finding = fs_finding_about(watch->draft, world, type, entity);
    fs_finding_set(finding, "{s:i}", "attack", attack);
    return finding;
}

static void explain_claim(json_t *finding, const fs_world *world, const fs_attack *attack,
                          int32_t seen_tick)
{
    int32_t cap_ticks = fs_trails_rewind_ticks_max(world);
    fs_finding_set(finding, "{s:i, s:i}", "rewind_ticks", attack->rewind_ticks, "rewind_ticks_max",
                   cap_ticks);
    if (seen_tick == FS_ABSENT) {
        fs_finding_note(finding, "No rewind: the command had no seen_tick.");
        return;
    }
    int32_t behind_ticks = world->counters.tick - seen_tick;
    fs_finding_set(finding, "{s:i}", "seen_tick", seen_tick);
    if (behind_ticks <= 0) {
        fs_finding_note(finding, "No rewind: its seen_tick, %d, was not in the past.", seen_tick);
        return;
    }
    fs_finding_note(
        finding,
        "Its seen_tick was %d, so it asked for a rewind of %d. The rules allow %s%d ticks (%d ms).",
        seen_tick, behind_ticks, behind_ticks > attack->rewind_ticks ? "only " : "", cap_ticks,
        world->def.rules->player.rewind_ms);
    fs_finding_note(finding, "Targets are judged where they stood at tick %d.",
                    attack->strike_tick - attack->rewind_ticks);
}

static void explain_aim(json_t *finding, const fs_world *world, const fs_attack *attack)
{
    if (attack->aim == FS_AIM_UNIT) {
        bool has_area = attack->skill && attack->skill->area.range_mm > 0 && !attack->is_staged;
        fs_finding_set(finding, "{s:i}", "target", attack->target);
        fs_finding_note(finding, "It was aimed at %s, at (%d, %d)%s.",
                        fs_name_of(world, attack->target).text, attack->x, attack->z,
                        has_area ? "" : ", and passes anyone in between");
    } else if (attack->aim == FS_AIM_POINT) {
        fs_finding_note(finding, "It was aimed at the point (%d, %d).", attack->x, attack->z);
    } else {
        fs_finding_note(finding, "It was aimed at nothing.");
    }
}

static void explain_start(fs_attack_watch *watch, const fs_world *world,
                          const fs_decision *decision)
{
    const fs_attack *attack = decision->attack;
    const fs_entity *attacker = decision->entity;
    const fs_command *command = watch->command;
    json_t *finding = add(watch, world, "attack", attacker->id, attack->id);
    const char *name = fs_finding_text(finding, "name");
    fs_finding_set(finding, "{s:s, s:i}", "command", fs_command_layout(command->kind)->name, "seq",
                   command->seq);
    if (attack->skill) {
        fs_finding_set(finding, "{s:o}", "skill", fs_json_text(attack->skill->row.name));
        fs_finding_say(finding, "%s began attack %d: the skill %.*s, at level %d.", name,
                       attack->id, FS_TEXT_ARGS(attack->skill->row.name), attack->level);
    } else {
        fs_text style = attacker->npc ? attacker->npc->row.name : attack->form->row.name;
        fs_finding_set(finding, "{s:i}", "strike_tick", attack->strike_tick);
        fs_finding_say(finding, "%s began attack %d: the %.*s attack, to strike at tick %d.", name,
                       attack->id, FS_TEXT_ARGS(style), attack->strike_tick);
    }
    if (attack->is_staged)
        fs_finding_note(finding, "The game staged it, with %d damage and no test of range.",
                        attack->staged_damage);
    if (attack->skill || attack->is_staged)
        explain_aim(finding, world, attack);
    else if (!attacker->npc)
        explain_claim(finding, world, attack, command->as.attack.seen_tick);
}

/* Only true as the attack strikes, since its blows keep the bonus whatever befalls the attacker. */
static void explain_bonus(json_t *finding, const fs_world *world, const fs_attack *attack)
{
    const fs_entity *attacker = fs_world_entity(world, attack->owner);
    if (attacker && attacker->damage_bonus != 0 && !attack->is_staged)
        fs_finding_note(finding, "The attacker's statuses changed its damage by %+d%%.",
                        attacker->damage_bonus);
}

static void explain_flight_end(fs_attack_watch *watch, const fs_world *world,
                               const fs_decision *decision)
{
    const fs_attack *attack = decision->attack;
    const fs_flight *flight = decision->flight.row;
    fs_flight_progress progress = decision->flight.progress;
    watch->flight_end = (fs_point){flight->x, flight->z};
    json_t *finding = add(watch, world, "flight", attack->owner, attack->id);
    fs_finding_set(finding, "{s:i, s:s, s:i, s:i}", "section", flight->section, "end",
                   progress == FS_PROGRESS_ARRIVED  ? "arrived"
                   : progress == FS_PROGRESS_WALLED ? "wall"
                                                    : "timeout",
                   "x", flight->x, "z", flight->z);
    int32_t sections = fs_skill_section_count(attack->skill);
    fs_error subject;
    fs_error_set(&subject, sections > 1 ? "Section %d of %d" : "It", flight->section, sections);
    fs_finding_say(finding, "%s %s (%d, %d).", subject.message,
                   progress == FS_PROGRESS_ARRIVED  ? "arrived at"
                   : progress == FS_PROGRESS_WALLED ? "was stopped by a wall, on its way from"
                                                    : "gave up at",
                   flight->x, flight->z);
    fs_finding_note(finding, "It was released at tick %d, from (%d, %d).", flight->release_tick,
                    flight->from_x, flight->from_z);
    if (progress == FS_PROGRESS_ARRIVED)
        explain_bonus(finding, world, attack);
    if (progress == FS_PROGRESS_WALLED)
        fs_explain_wall(finding, world, decision->flight.wall);
    if (progress == FS_PROGRESS_OUTRUN)
        fs_finding_note(finding, "It may fly for %d ms at most.", attack->skill->flight.max_ms);
    if (attack->aim == FS_AIM_UNIT && attack->target == 0)
        fs_finding_note(finding, "Its target had gone.");
}

static void explain_target_loss(fs_attack_watch *watch, const fs_world *world,
                                const fs_decision *decision)
{
    const fs_attack *attack = decision->attack;
    if (attack->skill ? attack->sections_left == 0 : attack->ends_tick > 0)
        return;
    bool has_left = fs_is_alive(decision->entity);
    json_t *finding = add(watch, world, "target_lost", decision->entity->id, attack->id);
    fs_finding_set(finding, "{s:s}", "cause", has_left ? "despawn" : "death");
    fs_finding_say(finding,
                   "Its target, %s, %s. What is left of the attack goes on to where that was.",
                   fs_finding_text(finding, "name"), has_left ? "left the match" : "died");
}

static void explain_search(fs_attack_watch *watch, const fs_world *world, const fs_search *search)
{
    json_array_clear(watch->slots);
    watch->far_count = 0;
    json_t *finding = add(watch, world, "area", search->by, search->attack);
    fs_explain_shape(finding, search,
                     search->is_for_effect ? "One of its effects covered" : "It struck");
    fs_finding_note(finding, "It takes the nearest %d of %s.", search->area.style->max_targets,
                    search->side == FS_SIDE_ALL      ? "anyone"
                    : search->side == FS_SIDE_ALLIES ? "its allies"
                                                     : "its enemies");
    const fs_attack *attack = fs_world_attack(world, search->attack);
    if (attack && attack->form)
        explain_bonus(finding, world, attack);
}

static void explain_search_end(fs_attack_watch *watch, const fs_world *world,
                               const fs_search *search)
{
    bool is_empty =
        fs_finding_is(json_array_get(watch->draft, json_array_size(watch->draft) - 1), "area");
    if (watch->far_count == 0 && !is_empty)
        return;
    json_t *finding = add(watch, world, "others", search->by, search->attack);
    fs_finding_set(finding, "{s:i}", "count", watch->far_count);
    if (watch->far_count == 0)
        fs_finding_say(finding, "There was nobody else in the match.");
    else
        fs_finding_say(finding, "%d other%s more than %d mm out of its reach.", watch->far_count,
                       watch->far_count == 1 ? " was" : "s were", FS_NEAR_MM);
}

static int32_t attack_of(const fs_decision *decision)
{
    if (decision->kind == FS_DECIDED_CANCEL_SKILL)
        return decision->entity->skill_attack;
    if (decision->kind == FS_DECIDED_INTERRUPTION && decision->cause->blow)
        return decision->cause->blow->attack;
    return decision->attack   ? decision->attack->id
           : decision->search ? decision->search->attack
           : decision->blow   ? decision->blow->attack
                              : 0;
}

static void explain(fs_attack_watch *watch, const fs_world *world, const fs_decision *decision)
{
    switch (decision->kind) {
    case FS_DECIDED_ATTACK:
        explain_start(watch, world, decision);
        break;
    case FS_DECIDED_TARGET_LOSS:
        explain_target_loss(watch, world, decision);
        break;
    case FS_DECIDED_FLIGHT_END:
        explain_flight_end(watch, world, decision);
        break;
    case FS_DECIDED_SEARCH:
        explain_search(watch, world, decision->search);
        break;
    case FS_DECIDED_SIGHTING:
        fs_explain_sighting(watch, world, decision);
        break;
    case FS_DECIDED_SEARCH_END:
        explain_search_end(watch, world, decision->search);
        break;
    case FS_DECIDED_LANDING:
        fs_explain_landing(watch, world, decision);
        break;
    case FS_DECIDED_HIT:
        fs_explain_hit(watch, world, decision);
        break;
    case FS_DECIDED_MISS:
        fs_explain_miss(watch, world, decision);
        break;
    default:
        fs_explain_cut(watch->draft, world, decision);
    }
}

void fs_attack_watch_see(void *context, const fs_world *world, const fs_decision *decision)
{
    fs_attack_watch *watch = context;
    int32_t attack = attack_of(decision);
    if (decision->kind == FS_DECIDED_TRY) {
        watch->landing = NULL;
        json_array_clear(watch->slots);
        json_array_clear(watch->waiting[0]);
        json_array_clear(watch->waiting[1]);
        json_array_clear(watch->draft);
    } else if (decision->kind == FS_DECIDED_COMMAND) {
        watch->command = decision->command;
    } else if (attack != 0 && (watch->attack == 0 || attack == watch->attack)) {
        explain(watch, world, decision);
    }
}

void fs_attack_watch_confirm(fs_attack_watch *watch, fs_events events)
{
    for (const fs_event *event = events.items; event < events.items + events.count; event++) {
        const char *key = (const char *)&event->entity;
        if (fs_placing_of(event))
            json_object_setn_new_nocheck(watch->placings, key, sizeof event->entity,
                                         json_string(fs_placing_of(event)));
        else if (event->type == FS_EVENT_DESPAWNED)
            json_object_deln(watch->placings, key, sizeof event->entity);
    }
}
