/* A stored match, copied to a temporary file. While a database is being read its server cannot
 * empty the WAL, and to copy a match takes a small part of the time to run it. */
#ifndef FS_REPLAY_SPOOL_H
#define FS_REPLAY_SPOOL_H

#include "store/matches.h"

typedef struct fs_spool fs_spool;

/* Never NULL: an error is given when it is closed. If there is no room for the copy, it reads
 * straight from the store. */
fs_spool *fs_spool_open(fs_store *store, const fs_stored_match *match);
fs_match_source fs_spool_source(fs_spool *spool);
bool fs_spool_close(fs_spool *spool, fs_error *error);

#endif
