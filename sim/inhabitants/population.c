#include "inhabitants/population.h"

#include "combat/spawning.h"
#include "world/dispatch.h"

static void spawn_at(fs_world *world, fs_command command, fs_point place)
{
    command.as.spawn.x = place.x;
    command.as.spawn.z = place.z;
    fs_dispatch(world, &command);
}

void fs_population_settle(fs_world *world)
{
    const fs_map *map = world->def.map;
    for (size_t i = 0; i < map->npc_spawns.count; i++) {
        const fs_npc_spawn *table = &map->npc_spawns.items[i];
        fs_point centre = {table->x, table->z};
        fs_command command = fs_command_of(FS_COMMAND_SPAWN, 0);
        command.as.spawn.npc = table->npc;
        for (int32_t n = 0; n < table->count; n++)
            spawn_at(world, command, fs_spawning_scatter(world, centre, table->spread_mm));
    }
    for (size_t i = 0; i < map->matter_spawns.count; i++) {
        const fs_matter_spawn *table = &map->matter_spawns.items[i];
        fs_command command = fs_command_of(FS_COMMAND_SPAWN, 0);
        command.as.spawn.matter = table->matter;
        spawn_at(world, command, (fs_point){table->x, table->z});
    }
}
