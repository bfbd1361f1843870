/* Goes through the matches that wait to be exported, newest first, and notes each that is done. */
#ifndef FS_STORE_EXPORTING_H
#define FS_STORE_EXPORTING_H

#include "store/store.h"

/* Set the first two, and zero the rest. */
typedef struct fs_exporting {
    fs_store *store;
    const char *folder;
    int64_t last_tried; /* A match's number. It is 0 when a round is over, or to start one anew. */
    int64_t unnoted;    /* One whose file is written, but not yet noted in the database. */
} fs_exporting;

/* Exports the round's next match, if there is one. After a failure, the round may go on. */
bool fs_exporting_step(fs_exporting *exporting, fs_error *error);

#endif
