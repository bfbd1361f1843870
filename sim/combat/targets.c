#include "combat/targets.h"

#include "combat/forms.h"
#include "combat/life.h"
#include "space/movement.h"
#include "space/shapes.h"

static bool is_hostile(const fs_entity *attacker, const fs_entity *other)
{
    return other != attacker && (attacker->team == 0 || attacker->team != other->team);
}

static size_t gather(fs_world *world, const fs_entity *attacker, const fs_attack_style *style)
{
    fs_area area = fs_area_of(style, fs_position_of(attacker), attacker->facing);
    int32_t body_radius_mm = world->def.rules->player.body_radius_mm;
    size_t count = 0;
    FS_EACH (const fs_entity, other, &world->pools[FS_ENTITIES]) {
        fs_point place = fs_position_of(other);
        if (is_hostile(attacker, other) && fs_is_alive(other) &&
            fs_area_covers(&area, place, body_radius_mm) &&
            !fs_wall_between(world->def.map, area.origin, place))
            world->candidates[count++] =
                (fs_candidate){fs_distance_squared(area.origin, place), other};
    }
    return count;
}

static bool is_nearer(const fs_candidate *a, const fs_candidate *b)
{
    if (a->distance_squared != b->distance_squared)
        return a->distance_squared < b->distance_squared;
    return a->entity->id < b->entity->id;
}

size_t fs_targets_pick(fs_world *world, const fs_entity *attacker, const fs_attack_style *style)
{
    fs_candidate *candidates = world->candidates;
    size_t count = gather(world, attacker, style);
    size_t slots = (size_t)style->max_targets;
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
        bool uses_slot = fs_forms_can_be_damaged(next.entity);
        slots_used += uses_slot;
        if (uses_slot || rank < slots)
            candidates[picked++] = next;
    }
    return picked;
}
