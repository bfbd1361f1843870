/* The commands that have been sent, and that no state from the server includes yet. */
#ifndef FS_PREDICTOR_UNCONFIRMED_H
#define FS_PREDICTOR_UNCONFIRMED_H

#include "base/buffer.h"
#include "predictor/stand_ins.h"

typedef struct fs_sent_command {
    fs_command command;
    int32_t tick;
    fs_sighting target; /* Its id is 0 if there is none. */
    uint8_t *bytes;     /* What the command's text points into. */
} fs_sent_command;

/* Zero-initialise it. */
typedef struct fs_unconfirmed {
    fs_sent_command *items;
    size_t count;
    size_t capacity;
} fs_unconfirmed;

void fs_unconfirmed_free(fs_unconfirmed *list);

/* False for anything but a sound command with a `seq` and a `tick`. The target's id is taken from
 * the command. */
bool fs_unconfirmed_add(fs_unconfirmed *list, fs_bytes message, fs_sighting target);
void fs_unconfirmed_drop_through(fs_unconfirmed *list, int32_t seq);
/* False if it has no such command. */
bool fs_unconfirmed_remove(fs_unconfirmed *list, int32_t seq);

#endif
