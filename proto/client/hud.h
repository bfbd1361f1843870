/* What a player's own events say of its entity, for a HUD that has no predictor to ask. */
#ifndef FS_CLIENT_HUD_H
#define FS_CLIENT_HUD_H

#include "client/event_view.h"
#include "schema/command.h"

/* Zero-initialise it. Its text is the mirror's. */
typedef struct fs_own {
    int32_t energy;
    int32_t energy_remainder;
    int32_t energy_tick;
    int32_t windup_delta_ms;
    int32_t cooldown_delta_ms;
    int32_t cost_discount_percent;
    int64_t switch_ready_tick;
    int64_t attack_ready_tick;
    const char *buffered_form; /* Or NULL. */
    const char **unlocked_forms;
    size_t unlocked_count;
    size_t unlocked_capacity;
    /* A switch that should succeed, and has had no answer yet; or 0. */
    int32_t switch_seq;
    int32_t switch_tick;
} fs_own;

/* It can be used again afterwards. */
void fs_own_free(fs_own *own);
/* Takes an event or a row of the client's entity, after the mirror has. */
void fs_own_update(fs_client *client, const fs_client_event *event);
/* Takes a command that is sent now. */
void fs_own_note_command(fs_client *client, const fs_command *command);

#endif
