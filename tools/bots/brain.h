/* Chooses a bot's commands. */
#ifndef FS_BOTS_BRAIN_H
#define FS_BOTS_BRAIN_H

#include "bots/workload.h"
#include "client/mirror.h"

typedef struct fs_brain {
    const fs_workload *workload;
    uint64_t random;
    fs_label form;
    fs_mirror mirror; /* Kept only if it watches others. */
} fs_brain;

/* If not, it needs only its own `entity` row and `form_changed` events. */
bool fs_brain_watches_others(const fs_brain *brain);
/* Takes an event, or a row of the snapshot. */
void fs_brain_observe(fs_brain *brain, const fs_client *client, const fs_client_event *event);
/* Sends one command. False if the client is closed. */
bool fs_brain_act(fs_brain *brain, fs_client *client);

#endif
