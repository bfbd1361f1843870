#include "space/trails.h"

#include <stdlib.h>

#include "base/numbers.h"
#include "space/movement.h"
#include "world/storage.h"

int32_t fs_trails_rewind_ticks_max(const fs_world *world)
{
    /* Rounded down, because it is a promise to the defender. */
    return world->def.rules->player.rewind_ms * world->def.tick_hz / 1000;
}

/* Its present line, as if that were to end in `next_tick`. */
static fs_trail trail_of(const fs_entity *entity, int32_t next_tick)
{
    return (fs_trail){.id = next_tick,
                      .owner = entity->id,
                      .since_tick = entity->moved_tick,
                      .x = entity->x,
                      .z = entity->z,
                      .vx = entity->vx,
                      .vz = entity->vz,
                      .x_remainder = entity->x_remainder,
                      .z_remainder = entity->z_remainder};
}

void fs_trails_note_change(fs_world *world, fs_entity *entity)
{
    fs_pool *trails = &world->pools[FS_TRAILS];
    int32_t tick = world->counters.tick;
    if (tick > entity->placed_tick && trails->count < fs_world_pool_limit(world, FS_TRAILS) &&
        fs_storage_has(world, FS_TRAILS, fs_pool_has_room(trails)))
        ((fs_trail *)trails->rows)[trails->count++] = trail_of(entity, tick);
    entity->moved_tick = tick;
}

void fs_trails_expire(fs_world *world)
{
    fs_pool *trails = &world->pools[FS_TRAILS];
    int32_t oldest_tick = world->counters.tick - fs_trails_rewind_ticks_max(world);
    const fs_trail *rows = trails->rows;
    size_t count = 0;
    while (count < trails->count && rows[count].id <= oldest_tick)
        count++;
    fs_pool_remove_run(trails, 0, count);
}

static int compare_trails(const void *a, const void *b)
{
    const fs_trail *first = a;
    const fs_trail *second = b;
    return first->id != second->id ? first->id - second->id : first->owner - second->owner;
}

static int32_t step_back(int32_t scale, int32_t whole, int32_t remainder, int64_t distance)
{
    int64_t fine = (int64_t)whole * scale + remainder - distance;
    return fs_clamp(fine / scale - (fine % scale < 0), -FS_COORDINATE_MAX, FS_COORDINATE_MAX);
}

static fs_point place_on(const fs_world *world, const fs_trail *line, int32_t tick)
{
    int64_t ticks = line->id - 1 - tick;
    return (fs_point){step_back(world->def.tick_hz, line->x, line->x_remainder, line->vx * ticks),
                      step_back(world->def.tick_hz, line->z, line->z_remainder, line->vz * ticks)};
}

fs_past_place fs_trails_look_back(const fs_world *world, const fs_entity *entity, int32_t ticks_ago)
{
    if (ticks_ago == 0)
        return (fs_past_place){fs_position_of(entity), world->counters.tick};
    const fs_pool *trails = &world->pools[FS_TRAILS];
    int32_t now = world->counters.tick;
    int32_t tick = fs_clamp(now - fs_clamp(ticks_ago, 0, fs_trails_rewind_ticks_max(world)),
                            entity->placed_tick, now);
    fs_trail line = trail_of(entity, now + 1);
    while (tick < line.since_tick) {
        const fs_trail wanted = {.id = line.since_tick, .owner = entity->id};
        const fs_trail *older =
            bsearch(&wanted, trails->rows, trails->count, sizeof wanted, compare_trails);
        /* The pool was full, or a reload has raised the limit. */
        if (!older)
            tick = line.since_tick;
        else
            line = *older;
    }
    return (fs_past_place){place_on(world, &line, tick), tick};
}

/* No look back along this line is further from where the entity is, in 1/tick_hz mm. */
static int64_t drift_along(const fs_world *world, const fs_entity *entity, const fs_trail *line,
                           int32_t oldest_tick)
{
    int32_t first_tick = line->since_tick > oldest_tick ? line->since_tick : oldest_tick;
    int64_t speed = fs_axis_distance((fs_point){0, 0}, (fs_point){line->vx, line->vz});
    int64_t length_fine = speed * (line->id > first_tick ? line->id - 1 - first_tick : 0);
    return fs_axis_distance(fs_position_of(entity), (fs_point){line->x, line->z}) *
               world->def.tick_hz +
           length_fine;
}

int64_t fs_trails_drift_mm(const fs_world *world)
{
    int32_t now = world->counters.tick;
    int32_t oldest_tick = now - fs_trails_rewind_ticks_max(world);
    int64_t most_fine = 0;
    FS_EACH_ENTITY (const fs_entity, entity, world) {
        fs_trail line = trail_of(entity, now + 1);
        int64_t drift = drift_along(world, entity, &line, oldest_tick);
        most_fine = drift > most_fine ? drift : most_fine;
    }
    FS_EACH (const fs_trail, line, &world->pools[FS_TRAILS]) {
        const fs_entity *entity = fs_world_entity(world, line->owner);
        if (!entity || line->id <= entity->placed_tick)
            continue;
        int64_t drift = drift_along(world, entity, line, oldest_tick);
        most_fine = drift > most_fine ? drift : most_fine;
    }
    /* For the remainders, and this division's. */
    return most_fine / world->def.tick_hz + 2;
}
