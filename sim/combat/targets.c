#include "combat/targets.h"

#include "combat/life.h"
#include "combat/stats.h"
#include "space/movement.h"
#include "space/shapes.h"
#include "space/trails.h"

typedef struct seeker {
    int32_t by;
    int32_t team;
    fs_side side;
    fs_area area;
    int32_t rewind_ticks;
} seeker;

static size_t gather(fs_world *world, const seeker *self)
{
    const fs_area *area = &self->area;
    int32_t body_radius_mm = world->def.rules->player.body_radius_mm;
    size_t count = 0;
    FS_EACH (const fs_entity, other, &world->pools[FS_ENTITIES]) {
        fs_point place = fs_trails_position(world, other, self->rewind_ticks);
        if (fs_is_alive(other) && fs_is_on_side(self->side, self->by, self->team, other) &&
            fs_area_covers(area, place, body_radius_mm) &&
            !fs_wall_between(world->def.map, area->origin, place))
            world->candidates[count++] =
                (fs_candidate){fs_distance_squared(area->origin, place), other};
    }
    return count;
}

static bool is_nearer(const fs_candidate *a, const fs_candidate *b)
{
    if (a->distance_squared != b->distance_squared)
        return a->distance_squared < b->distance_squared;
    return a->entity->id < b->entity->id;
}

static size_t pick(fs_world *world, const seeker *self)
{
    fs_candidate *candidates = world->candidates;
    size_t count = gather(world, self);
    size_t slots = (size_t)self->area.style->max_targets;
    size_t slots_used = 0;
    size_t picked = 0;
    /* A selection sort that stops when the slots are full. qsort may allocate. */
    for (size_t rank = 0; rank < count && slots_used < slots; rank++) {
        size_t nearest = rank;
        for (size_t i = rank + 1; i < count; i++)
            if (is_nearer(&candidates[i], &candidates[nearest]))
                nearest = i;
        fs_candidate next = candidates[nearest];
        candidates[nearest] = candidates[rank];
        bool uses_slot =
            !fs_is_invulnerable(next.entity) || !fs_is_hostile(self->by, self->team, next.entity);
        slots_used += uses_slot;
        if (uses_slot || rank < slots)
            candidates[picked++] = next;
    }
    return picked;
}

size_t fs_targets_pick(fs_world *world, const fs_entity *attacker, const fs_attack_style *style,
                       int32_t rewind_ticks)
{
    return pick(world, &(seeker){attacker->id, attacker->team, FS_SIDE_ENEMIES,
                                 fs_area_of(style, fs_position_of(attacker), attacker->facing),
                                 rewind_ticks});
}

size_t fs_targets_pick_in_area(fs_world *world, const fs_blow *blow, const fs_area_rules *area,
                               fs_point centre)
{
    const fs_attack_style style = {.shape = area->shape,
                                   .range_mm = area->range_mm,
                                   .angle = area->angle,
                                   .width_mm = area->width_mm,
                                   .max_targets = area->max_targets};
    return pick(world,
                &(seeker){blow->by, blow->team,
                          area->affects == FS_AREA_AS_SKILL ? blow->side : (fs_side)area->affects,
                          fs_area_of(&style, centre, blow->facing), 0});
}
