/* Runs a state from the server forward to the command tick, through the unconfirmed commands. */
#ifndef FS_PREDICTOR_FORECAST_H
#define FS_PREDICTOR_FORECAST_H

#include "predictor/unconfirmed.h"

/* Zero-initialise it. */
typedef struct fs_forecast {
    int32_t entity;
    fs_world *confirmed; /* NULL if there is no usable state. */
    /* As the command tick begins, and as it ends. More commands may still come for it. */
    fs_world *before;
    fs_world *after;
    fs_command *due;
    size_t due_capacity;
} fs_forecast;

void fs_forecast_clear(fs_forecast *forecast);
/* Starts again from an own state. If that is unsound, the forecast is left clear. */
bool fs_forecast_start(fs_forecast *forecast, const fs_world_def *def, fs_bytes state);
/* `tick` must be after the confirmed one. Commands of earlier calls must still be there. */
void fs_forecast_run(fs_forecast *forecast, const fs_unconfirmed *commands, int32_t tick);
/* Makes the next run start from the confirmed state. */
void fs_forecast_rewind(fs_forecast *forecast);

static inline const fs_entity *fs_forecast_entity(const fs_forecast *forecast,
                                                  const fs_world *world)
{
    return fs_world_entity(world, forecast->entity);
}

#endif
