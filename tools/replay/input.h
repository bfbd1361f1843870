/* A match to read, from a file or from a database. */
#ifndef FS_REPLAY_INPUT_H
#define FS_REPLAY_INPUT_H

#include "store/matches.h"

typedef struct fs_match_input fs_match_input;

/* `name` is a file; or with a `database`, an id or the start of one. NULL on an error. */
fs_match_input *fs_match_input_open(const char *name, const char *database, fs_error *error);
fs_match_source fs_match_input_source(fs_match_input *input);
/* False if its bytes could not all be read, so that a verdict on them means nothing. */
bool fs_match_input_close(fs_match_input *input, fs_error *error);

/* Fails unless the ids of the database's matches have exactly one that starts so. */
bool fs_match_input_check_id(fs_store *store, const char *database, const char *id,
                             fs_error *error);

#endif
