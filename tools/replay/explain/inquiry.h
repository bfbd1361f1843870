/* Puts a question to a recorded match, which it reads more than once. */
#ifndef FS_EXPLAIN_INQUIRY_H
#define FS_EXPLAIN_INQUIRY_H

#include "record/replay.h"
#include "replay/explain/findings.h"

typedef struct fs_inquiry {
    const char *name; /* A file; or with a `database`, an id. */
    const char *database;

    json_t *findings; /* The caller's list, for the answer. */
    /* Its verdict is `match` unless a reading found a fault, and then it is of the earliest. */
    fs_replay_report report;
    bool is_cut; /* There were too many findings, and the rest are left out. */
    fs_error error;
} fs_inquiry;

/* False, with the `error`, if the match cannot be read or has no such thing. */
bool fs_inquire_about_attack(fs_inquiry *inquiry, int32_t attack);
/* `entity` is an id or a name. */
bool fs_inquire_about_entity(fs_inquiry *inquiry, const char *entity, int32_t tick);

#endif
