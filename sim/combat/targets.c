#include "combat/targets.h"

#include "combat/life.h"
#include "combat/stats.h"
#include "space/grid.h"
#include "space/movement.h"
#include "space/shapes.h"
#include "space/trails.h"

static inline fs_target_sighting sight(const fs_world *world, const fs_search *search,
                                       const fs_entity *other)
{
    fs_past_place past = fs_trails_look_back(world, other, search->rewind_ticks);
    fs_target_sighting seen = {FS_SIGHTED_IN_REACH, .place = past.place, .place_tick = past.tick};
    if (!fs_is_alive(other)) {
        seen.verdict = FS_SIGHTED_DEAD;
    } else if (!fs_is_on_side(search->side, search->by, search->team, other)) {
        seen.verdict = FS_SIGHTED_WRONG_SIDE;
    } else {
        seen.coverage =
            fs_area_coverage(&search->area, seen.place, world->def.rules->player.body_radius_mm);
        if (seen.coverage == FS_COVERED)
            seen.wall = fs_world_wall_between(world, search->area.origin, seen.place);
        if (seen.coverage != FS_COVERED || seen.wall)
            seen.verdict = seen.wall ? FS_SIGHTED_BEHIND_WALL : FS_SIGHTED_OUTSIDE;
    }
    return seen;
}

static size_t gather(fs_world *world, const fs_search *search)
{
    int64_t reach_mm = fs_area_reach_mm(&search->area, world->def.rules->player.body_radius_mm);
    size_t near_count =
        fs_grid_gather(world, search->area.origin, reach_mm, search->rewind_ticks > 0);
    size_t count = 0;
    for (size_t i = 0; i < near_count; i++) {
        const fs_entity *other = world->candidates[i].entity;
        fs_target_sighting seen = sight(world, search, other);
        if (seen.verdict == FS_SIGHTED_IN_REACH)
            world->candidates[count++] =
                (fs_candidate){fs_distance_squared(search->area.origin, seen.place), other};
    }
    return count;
}

static void report_candidate(const fs_world *world, const fs_search *search,
                             const fs_entity *entity, int verdict)
{
    if (!fs_is_observed(world))
        return;
    fs_target_sighting seen = sight(world, search, entity);
    seen.verdict = verdict;
    FS_OBSERVE(world, SIGHTING, .entity = entity, .search = search, .sighting = seen);
}

/* The candidates from `rank` on, and then those that were never candidates. */
static void report_rest(const fs_world *world, const fs_search *search, size_t rank, size_t count)
{
    for (; rank < count; rank++)
        report_candidate(world, search, world->candidates[rank].entity, FS_SIGHTED_NO_SLOT);
    FS_EACH_ENTITY (const fs_entity, other, world) {
        fs_target_sighting seen = sight(world, search, other);
        if (seen.verdict != FS_SIGHTED_IN_REACH)
            FS_OBSERVE(world, SIGHTING, .entity = other, .search = search, .sighting = seen);
    }
    FS_OBSERVE(world, SEARCH_END, .search = search);
}

static bool is_nearer(const fs_candidate *a, const fs_candidate *b)
{
    if (a->distance_squared != b->distance_squared)
        return a->distance_squared < b->distance_squared;
    return a->entity->id < b->entity->id;
}

static size_t pick(fs_world *world, const fs_search *search)
{
    FS_OBSERVE(world, SEARCH, .search = search);
    fs_candidate *candidates = world->candidates;
    size_t count = gather(world, search);
    size_t slots = (size_t)search->area.style->max_targets;
    size_t slots_used = 0;
    size_t picked = 0;
    size_t rank = 0;
    /* A selection sort that stops when the slots are full. qsort may allocate. */
    for (; rank < count && slots_used < slots; rank++) {
        size_t nearest = rank;
        for (size_t i = rank + 1; i < count; i++)
            if (is_nearer(&candidates[i], &candidates[nearest]))
                nearest = i;
        fs_candidate next = candidates[nearest];
        candidates[nearest] = candidates[rank];
        bool uses_slot = !fs_is_invulnerable(next.entity) ||
                         !fs_is_hostile(search->by, search->team, next.entity);
        int verdict = uses_slot      ? FS_SIGHTED_TAKEN
                      : rank < slots ? FS_SIGHTED_TAKEN_WITHOUT_SLOT
                                     : FS_SIGHTED_PASSED_OVER;
        slots_used += uses_slot;
        if (verdict != FS_SIGHTED_PASSED_OVER)
            candidates[picked++] = next;
        report_candidate(world, search, next.entity, verdict);
    }
    if (fs_is_observed(world))
        report_rest(world, search, rank, count);
    return picked;
}

size_t fs_targets_pick(fs_world *world, const fs_entity *attacker, const fs_attack_style *style,
                       const fs_attack *attack)
{
    return pick(world,
                &(fs_search){.attack = attack->id,
                             .by = attacker->id,
                             .team = attacker->team,
                             .side = FS_SIDE_ENEMIES,
                             .facing = attacker->facing,
                             .area = fs_area_of(style, fs_position_of(attacker), attacker->facing),
                             .rewind_ticks = attack->rewind_ticks});
}

size_t fs_targets_pick_in_area(fs_world *world, const fs_blow *blow, const fs_area_rules *area,
                               fs_point centre, bool is_for_effect)
{
    const fs_attack_style style = {.shape = area->shape,
                                   .range_mm = area->range_mm,
                                   .angle = area->angle,
                                   .width_mm = area->width_mm,
                                   .max_targets = area->max_targets};
    fs_side side = area->affects == FS_AREA_AS_SKILL ? blow->side : (fs_side)area->affects;
    return pick(world, &(fs_search){.attack = blow->attack,
                                    .by = blow->by,
                                    .team = blow->team,
                                    .side = side,
                                    .facing = blow->facing,
                                    .area = fs_area_of(&style, centre, blow->facing),
                                    .is_for_effect = is_for_effect});
}

const fs_entity *fs_targets_nearest(fs_world *world, const fs_entity *seeker, int64_t reach_mm,
                                    bool wants(const fs_entity *seeker, const fs_entity *other))
{
    fs_point place = fs_position_of(seeker);
    fs_candidate nearest = {.distance_squared = reach_mm * reach_mm};
    size_t count = fs_grid_gather(world, place, reach_mm, false);
    for (size_t i = 0; i < count; i++) {
        const fs_entity *other = world->candidates[i].entity;
        fs_candidate next = {fs_distance_squared(place, fs_position_of(other)), other};
        bool is_best = nearest.entity ? is_nearer(&next, &nearest)
                                      : next.distance_squared <= nearest.distance_squared;
        if (is_best && wants(seeker, other) &&
            !fs_world_wall_between(world, place, fs_position_of(other)))
            nearest = next;
    }
    return nearest.entity;
}
