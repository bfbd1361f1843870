/* What a server needs of its database, beside rules and matches. */
#ifndef FS_STORE_SERVING_H
#define FS_STORE_SERVING_H

#include "store/store.h"

/* Fails if another server has it. The claim lasts until the store closes, or the process dies. */
bool fs_serving_claim(fs_store *store, fs_error *error);

/* Call it before recovery. It notes whether matches wait to be exported from now on, and that no
 * match is given up as damaged until this server has tried it too. */
bool fs_serving_begin(fs_store *store, bool exports, fs_error *error);
/* Notes that an open match cannot be recovered, so that it is exported and pruned as it is. */
bool fs_serving_give_up(fs_store *store, int64_t match_number, fs_error *error);

/* Replaces `key` with the one that signs resume tokens, or stores it if there is none yet. */
bool fs_serving_token_key(fs_store *store, uint8_t *key, size_t size, fs_error *error);

#endif
