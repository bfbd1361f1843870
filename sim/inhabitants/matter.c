#include "inhabitants/matter.h"

#include "combat/damage.h"
#include "combat/life.h"
#include "combat/targets.h"
#include "space/movement.h"

static bool is_living_player(const fs_entity *item, const fs_entity *other)
{
    (void)item;
    return !other->npc && !other->matter && fs_is_alive(other);
}

static const fs_entity *nearest_toucher(fs_world *world, const fs_entity *item)
{
    int64_t reach_mm = (int64_t)item->matter->radius_mm + world->def.rules->player.body_radius_mm;
    return fs_targets_nearest(world, item, reach_mm, is_living_player);
}

void fs_matter_collect(fs_world *world)
{
    FS_EACH_ENTITY (fs_entity, item, world) {
        const fs_matter *matter = item->matter;
        const fs_entity *player = matter && fs_is_alive(item) ? nearest_toucher(world, item) : NULL;
        if (!player)
            continue;
        fs_undo_edit(world, item);
        item->hp = 0;
        item->revive_ticks = fs_world_ticks_of(world, matter->revive_ms);
        item->is_spent = item->revive_ticks == 0;
        world->has_spent |= item->is_spent;
        FS_EMIT(world, PICKED_UP, picked_up, item->id, .by = player->id,
                .revive_tick = item->is_spent ? 0 : world->counters.tick + item->revive_ticks);
        /* The effects are the player's own doing, so being invulnerable does not waste a potion. */
        fs_blow blow = fs_blow_of_effects(player, player->id, &matter->row, matter->effects.items,
                                          matter->effects.count);
        blow.origin = fs_position_of(item);
        fs_damage_queue(world, blow);
    }
}
