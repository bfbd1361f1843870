#include "inhabitants/matter.h"

#include "combat/damage.h"
#include "combat/life.h"
#include "space/movement.h"

static const fs_entity *nearest_toucher(const fs_world *world, const fs_entity *item)
{
    fs_point place = fs_position_of(item);
    int64_t reach_mm = (int64_t)item->matter->radius_mm + world->def.rules->player.body_radius_mm;
    int64_t limit = reach_mm * reach_mm + 1;
    const fs_entity *nearest = NULL;
    FS_EACH (const fs_entity, player, &world->pools[FS_ENTITIES]) {
        int64_t distance_squared = fs_distance_squared(place, fs_position_of(player));
        if (distance_squared < limit && !player->npc && !player->matter && fs_is_alive(player) &&
            !fs_wall_between(world->def.map, place, fs_position_of(player))) {
            limit = distance_squared;
            nearest = player;
        }
    }
    return nearest;
}

void fs_matter_collect(fs_world *world)
{
    FS_EACH (fs_entity, item, &world->pools[FS_ENTITIES]) {
        const fs_matter *matter = item->matter;
        const fs_entity *player = matter && fs_is_alive(item) ? nearest_toucher(world, item) : NULL;
        if (!player)
            continue;
        item->hp = 0;
        item->revive_ticks = fs_world_ticks_of(world, matter->respawn_ms);
        item->is_spent = item->revive_ticks == 0;
        FS_EMIT(world, PICKED_UP, picked_up, item->id, .by = player->id,
                .revive_tick = item->is_spent ? 0 : world->counters.tick + item->revive_ticks);
        /* The effects are the player's own doing, so being invulnerable does not waste a potion. */
        fs_blow blow = fs_blow_of_effects(player, player->id, &matter->row, matter->effects.items,
                                          matter->effects.count);
        blow.origin = fs_position_of(item);
        fs_damage_queue(world, blow);
    }
}
