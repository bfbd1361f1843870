#include "replay/explain/targets.h"

#include "combat/stats.h"
#include "replay/explain/geometry.h"
#include "replay/explain/phrases.h"
#include "space/movement.h"

enum { SLOT_NAMES_MAX = 8 };

const char *fs_placing_of(const fs_event *event)
{
    return event->type == FS_EVENT_SPAWNED      ? "spawn"
           : event->type == FS_EVENT_REVIVED    ? "revival"
           : event->type == FS_EVENT_TELEPORTED ? "teleport"
                                                : NULL;
}

static json_t *add_target(fs_attack_watch *watch, const fs_world *world, int32_t attack,
                          int32_t entity)
{
    json_t *finding = fs_finding_about(watch->draft, world, "target", entity);
    fs_finding_set(finding, "{s:i}", "attack", attack);
    return finding;
}

static void spare(json_t *finding, const char *verdict, const char *why)
{
    fs_finding_set(finding, "{s:s}", "verdict", verdict);
    fs_finding_say(finding, "%s was not hit: %s.", fs_finding_text(finding, "name"), why);
}

static void spare_invulnerable(json_t *finding, const fs_world *world, const fs_entity *entity)
{
    fs_explain_invulnerability(finding, world, entity);
    int32_t until_tick = fs_finding_number(finding, "until_tick");
    fs_error why;
    fs_error_set(&why, until_tick ? "invulnerable until tick %d" : "invulnerable", until_tick);
    spare(finding, "invulnerable", why.message);
}

static const char *last_placing(const fs_attack_watch *watch, const fs_world *world, int32_t entity)
{
    for (size_t i = world->event_count; i-- > 0;)
        if (world->events[i].entity == entity && fs_placing_of(&world->events[i]))
            return fs_placing_of(&world->events[i]);
    return json_string_value(
        json_object_getn(watch->placings, (const char *)&entity, sizeof entity));
}

static void explain_rewind(const fs_attack_watch *watch, json_t *finding, const fs_world *world,
                           const fs_decision *decision)
{
    const fs_entity *entity = decision->entity;
    const fs_target_sighting *seen = &decision->sighting;
    int32_t now = world->counters.tick;
    fs_finding_set(finding, "{s:i, s:i, s:i}", "place_tick", seen->place_tick, "now_x", entity->x,
                   "now_z", entity->z);
    if (fs_is_same_point(seen->place, fs_position_of(entity)))
        fs_finding_note(finding, "Stood at (%d, %d).", entity->x, entity->z);
    else
        fs_finding_note(
            finding, "Judged at (%d, %d), as at tick %d; by now at (%d, %d), %lld mm away.",
            seen->place.x, seen->place.z, seen->place_tick, entity->x, entity->z,
            (long long)fs_distance_mm(decision->search->area.origin, fs_position_of(entity)));
    if (seen->place_tick == now - decision->search->rewind_ticks)
        return;
    const char *placing =
        seen->place_tick == entity->placed_tick ? last_placing(watch, world, entity->id) : NULL;
    fs_finding_set(finding, "{s:s}", "rewind_cut", placing ? placing : "history");
    if (placing)
        fs_finding_note(finding, "The rewind stopped at tick %d, because it never crosses a %s.",
                        seen->place_tick, placing);
    else
        fs_finding_note(finding, "The rewind stopped at tick %d, the oldest that was kept.",
                        seen->place_tick);
}

static void spare_without_slot(const fs_attack_watch *watch, json_t *finding)
{
    size_t count = json_array_size(watch->slots);
    json_t *ids = json_array();
    fs_error why;
    fs_error_set(&why, "it takes only the nearest %zu, which %s", count,
                 count == 1 ? "was" : "were");
    for (size_t i = 0; i < count; i++) {
        const json_t *holder = json_array_get(watch->slots, i);
        json_array_append(ids, json_object_get(holder, "entity"));
        if (i < SLOT_NAMES_MAX)
            fs_error_append(&why, "%s %s (%d mm)", i ? "," : "", fs_finding_text(holder, "name"),
                            fs_finding_number(holder, "distance_mm"));
    }
    if (count > SLOT_NAMES_MAX)
        fs_error_append(&why, " and %zu more", count - SLOT_NAMES_MAX);
    fs_finding_set(finding, "{s:o}", "slots", ids);
    spare(finding, "over_max_targets", why.message);
    if (count > 0 && fs_finding_number(json_array_get(watch->slots, count - 1), "distance_mm") ==
                         fs_finding_number(finding, "distance_mm"))
        fs_finding_note(finding, "An exact tie goes to the lower entity id.");
}

static void spare_for_side(json_t *finding, const fs_search *search, const fs_entity *entity)
{
    fs_error why;
    if (search->side == FS_SIDE_ENEMIES)
        fs_error_set(&why, "on the attacker's own team, %d", entity->team);
    else
        fs_error_set(&why, "an enemy, and it takes only allies");
    fs_finding_set(finding, "{s:i}", "team", entity->team);
    spare(finding, search->side == FS_SIDE_ENEMIES ? "teammate" : "enemy", why.message);
}

static bool is_near(const fs_world *world, const fs_decision *decision)
{
    const fs_area *area = &decision->search->area;
    int64_t near_mm = (int64_t)area->style->range_mm + world->def.rules->player.body_radius_mm +
                      FS_NEAR_MM +
                      (area->style->shape == FS_SHAPE_RECT ? area->style->width_mm / 2 : 0);
    return decision->sighting.verdict >= FS_SIGHTED_BEHIND_WALL ||
           fs_is_within(area->origin, decision->sighting.place, near_mm) ||
           fs_is_within(area->origin, fs_position_of(decision->entity), near_mm);
}

static void explain_tested(fs_attack_watch *watch, json_t *finding, const fs_world *world,
                           const fs_decision *decision)
{
    static const char *const outside[] = {[FS_TOO_FAR] = "too_far",
                                          [FS_OFF_ANGLE] = "off_angle",
                                          [FS_BEHIND] = "behind",
                                          [FS_TOO_WIDE] = "too_wide"};
    const fs_target_sighting *seen = &decision->sighting;
    fs_error excess = fs_explain_measures(finding, decision->search, seen,
                                          world->def.rules->player.body_radius_mm);
    explain_rewind(watch, finding, world, decision);
    if (seen->verdict == FS_SIGHTED_OUTSIDE) {
        spare(finding, outside[seen->coverage], excess.message);
    } else if (seen->verdict == FS_SIGHTED_BEHIND_WALL) {
        spare(finding, "behind_wall", "behind a wall");
        fs_explain_wall(finding, world, seen->wall);
    } else if (seen->verdict == FS_SIGHTED_NO_SLOT) {
        spare_without_slot(watch, finding);
    } else if (seen->verdict == FS_SIGHTED_PASSED_OVER) {
        spare_invulnerable(finding, world, decision->entity);
        fs_finding_note(finding, "Not among the nearest %d either, so no miss was shown.",
                        decision->search->area.style->max_targets);
    } else {
        json_array_append(watch->waiting[decision->search->is_for_effect], finding);
        if (seen->verdict == FS_SIGHTED_TAKEN)
            json_array_append(watch->slots, finding);
    }
}

void fs_explain_sighting(fs_attack_watch *watch, const fs_world *world, const fs_decision *decision)
{
    const fs_entity *entity = decision->entity;
    const fs_search *search = decision->search;
    int verdict = (int)decision->sighting.verdict;
    if (entity->matter || (entity->id == search->by && verdict <= FS_SIGHTED_WRONG_SIDE))
        return;
    if (!is_near(world, decision)) {
        watch->far_count++;
        return;
    }
    json_t *finding = add_target(watch, world, search->attack, entity->id);
    if (verdict == FS_SIGHTED_DEAD)
        spare(finding, "dead", "already dead");
    else if (verdict == FS_SIGHTED_WRONG_SIDE)
        spare_for_side(finding, search, entity);
    else
        explain_tested(watch, finding, world, decision);
}

/* Blows land in the order in which their targets were taken. */
static json_t *take_waiting(fs_attack_watch *watch, const fs_blow *blow)
{
    json_t *waiting = watch->waiting[blow->is_spread];
    json_t *first = json_array_get(waiting, 0);
    if (fs_finding_number(first, "entity") != blow->victim ||
        fs_finding_number(first, "attack") != blow->attack)
        return NULL;
    json_array_remove(waiting, 0);
    return first;
}

void fs_explain_landing(fs_attack_watch *watch, const fs_world *world, const fs_decision *decision)
{
    const fs_blow *blow = decision->blow;
    watch->landing = NULL;
    if (blow->victim == 0)
        return;
    json_t *finding = take_waiting(watch, blow);
    if (!finding)
        finding = add_target(watch, world, blow->attack, blow->victim);
    if (!decision->entity) {
        spare(finding, "died_first", "killed earlier in this same tick");
        return;
    }
    watch->landing = finding;
    fs_finding_set(finding, "{s:s}", "verdict", "reached");
    fs_finding_say(finding, "%s was reached by its effects, and took no damage.",
                   fs_finding_text(finding, "name"));
}

/* A blow's first hit or miss settles its victim's finding. Any more are from its effects. */
static json_t *settle(fs_attack_watch *watch, const fs_world *world, const fs_decision *decision,
                      const char *event)
{
    json_t *finding = watch->landing;
    if (fs_finding_number(finding, "entity") == decision->entity->id) {
        watch->landing = NULL;
    } else {
        finding = add_target(watch, world, decision->blow->attack, decision->entity->id);
        if (decision->kind == FS_DECIDED_HIT || decision->miss == FS_MISS_INVULNERABLE)
            fs_finding_note(finding, "This is from one of the skill's effects.");
    }
    fs_finding_set(finding, "{s:s}", "event", event);
    return finding;
}

void fs_explain_hit(fs_attack_watch *watch, const fs_world *world, const fs_decision *decision)
{
    const fs_hit_event *hit = decision->hit;
    json_t *finding = settle(watch, world, decision, "hit");
    fs_finding_set(finding, "{s:s, s:i, s:i, s:i, s:i}", "verdict", "hit", "damage", hit->damage,
                   "hp", hit->hp, "absorbed", hit->absorbed, "modifiers", hit->modifiers);
    fs_finding_say(finding,
                   hit->hp ? "%s was hit for %d, and had %d hp left."
                           : "%s was hit for %d, and died.",
                   fs_finding_text(finding, "name"), hit->damage, hit->hp);
    if (hit->modifiers & FS_HIT_CRITICAL)
        fs_finding_note(finding, "It was a critical hit.");
    if (decision->entity->damage_taken_bonus != 0)
        fs_finding_note(finding,
                        "The blow was worth %d, and statuses changed the damage taken by %+d%%.",
                        decision->blow->damage, decision->entity->damage_taken_bonus);
    if (hit->absorbed > 0)
        fs_finding_note(finding, "A shield took another %d.", hit->absorbed);
}

void fs_explain_miss(fs_attack_watch *watch, const fs_world *world, const fs_decision *decision)
{
    json_t *finding = settle(watch, world, decision, "missed");
    const fs_entity *entity = decision->entity;
    if (decision->miss == FS_MISS_INVULNERABLE) {
        spare_invulnerable(finding, world, entity);
        return;
    }
    json_int_t distance_mm = fs_distance_mm(watch->flight_end, fs_position_of(entity));
    int32_t body_radius_mm = world->def.rules->player.body_radius_mm;
    spare(finding, fs_miss_reason_names[decision->miss],
          decision->miss == FS_MISS_BEHIND_WALL ? "a wall stopped the flight"
          : decision->miss == FS_MISS_OUTRUN    ? "the flight ran out of time"
                                                : "dodged, by moving from where it was aimed");
    fs_finding_set(finding, "{s:i, s:i, s:I}", "x", entity->x, "z", entity->z, "distance_mm",
                   distance_mm);
    fs_finding_note(finding, "Stood at (%d, %d), %lld mm from where it ended.", entity->x,
                    entity->z, (long long)distance_mm);
    if (decision->miss == FS_MISS_DODGED) {
        fs_finding_set(finding, "{s:i, s:I}", "reach_mm", body_radius_mm, "missed_by_mm",
                       distance_mm - body_radius_mm);
        fs_finding_note(finding, "The limit is the body's %d mm, so it missed by %lld mm.",
                        body_radius_mm, (long long)distance_mm - body_radius_mm);
    }
}
