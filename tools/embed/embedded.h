/* What the handles of <formshift/sim.h> hold. */
#ifndef FS_EMBED_EMBEDDED_H
#define FS_EMBED_EMBEDDED_H

#include <formshift/sim.h>

#include "record/revision.h"
#include "world/world.h"

struct fs_sim_event {
    int32_t tick;
    fs_event event; /* Its text ends in a NUL, unlike a world's. */
};

struct fs_sim {
    fs_revision *revision;
    fs_world *world;
    int32_t last_claimed_id;

    fs_command *commands;
    size_t command_count;
    size_t command_capacity;
    fs_arena command_text;

    fs_sim_event *events;
    size_t event_count;
    size_t event_capacity;
    fs_arena event_text;
};

/* Checks what fs_world_create would assert. Absent `map` is the default. */
bool fs_embed_describe_world(const fs_revision *revision, fs_text map, int32_t tick_hz,
                             int32_t rules_version, fs_world_def *def, fs_error *error);
/* Takes the world, and shares the revision. */
fs_sim *fs_embed_wrap(const fs_revision *revision, fs_world *world);

/* Gives each text field of `value` a copy in the arena. */
void fs_embed_copy_text(const fs_layout *layout, void *value, fs_arena *arena);
void fs_embed_report(const fs_error *error, fs_sim_error *out);

#endif
