#include "predictor/forecast.h"

#include <stdlib.h>

#include "world/snapshot.h"

void fs_forecast_clear(fs_forecast *forecast)
{
    fs_world_destroy(forecast->confirmed);
    fs_world_destroy(forecast->before);
    fs_world_destroy(forecast->after);
    free(forecast->due);
    *forecast = (fs_forecast){0};
}

static void copy_world(fs_world *to, const fs_world *from)
{
    to->counters = from->counters;
    for (fs_pool_kind kind = 0; kind < FS_POOL_COUNT; kind++)
        fs_pool_copy(&to->pools[kind], &from->pools[kind]);
}

void fs_forecast_rewind(fs_forecast *forecast)
{
    copy_world(forecast->before, forecast->confirmed);
}

static bool holds_one_player(const fs_world *world)
{
    const fs_pool *entities = &world->pools[FS_ENTITIES];
    const fs_entity *entity = entities->rows;
    return entities->count == 1 && !entity->npc && !entity->matter && world->counters.tick > 0;
}

bool fs_forecast_start(fs_forecast *forecast, const fs_world_def *def, fs_bytes state)
{
    fs_forecast_clear(forecast);
    fs_error error;
    fs_world *world = fs_snapshot_load(def, state, &error);
    if (!world || !holds_one_player(world)) {
        fs_world_destroy(world);
        return false;
    }
    fs_entity *entity = world->pools[FS_ENTITIES].rows;
    /* The server's generator picks where it revives. */
    entity->revive_ticks = 0;
    *forecast = (fs_forecast){.entity = entity->id,
                              .confirmed = world,
                              .before = fs_world_create(def),
                              .after = fs_world_create(def)};
    fs_stand_ins_fill(world, forecast->entity);
    fs_forecast_rewind(forecast);
    return true;
}

/* As on the server, a late command applies at once, and an early one holds back those behind it. */
static void step(fs_forecast *forecast, fs_world *world, const fs_unconfirmed *commands)
{
    int32_t last_seq = fs_forecast_entity(forecast, world)->last_seq;
    forecast->due =
        fs_grow(forecast->due, &forecast->due_capacity, commands->count, sizeof(fs_command));
    size_t count = 0;
    for (size_t i = 0; i < commands->count; i++) {
        const fs_sent_command *sent = &commands->items[i];
        if (sent->command.seq <= last_seq)
            continue;
        if (sent->tick > world->counters.tick)
            break;
        fs_stand_ins_place(world, forecast->entity, sent->target);
        forecast->due[count] = sent->command;
        forecast->due[count++].entity = forecast->entity;
    }
    fs_world_step(world, forecast->due, count);
}

void fs_forecast_run(fs_forecast *forecast, const fs_unconfirmed *commands, int32_t tick)
{
    if (tick < forecast->before->counters.tick)
        fs_forecast_rewind(forecast);
    while (forecast->before->counters.tick < tick)
        step(forecast, forecast->before, commands);
    copy_world(forecast->after, forecast->before);
    step(forecast, forecast->after, commands);
}
