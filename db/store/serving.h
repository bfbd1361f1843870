/* What a server needs of its database, beside rules and matches. */
#ifndef FS_STORE_SERVING_H
#define FS_STORE_SERVING_H

#include "store/store.h"

/* Fails if another server has it. The claim lasts until the store closes, or the process dies. */
bool fs_serving_claim(fs_store *store, fs_error *error);

/* Replaces `key` with the one that signs resume tokens, or stores it if there is none yet. */
bool fs_serving_token_key(fs_store *store, uint8_t *key, size_t size, fs_error *error);

#endif
