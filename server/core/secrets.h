/* A core's secrets, and what it derives from them, each by HMAC-SHA256 under a label of its own. */
#ifndef FS_CORE_SECRETS_H
#define FS_CORE_SECRETS_H

#include "core/core.h"

/* Fills in the id and the seed of the core's nth match. Neither gives the other away. */
void fs_secrets_draw_match(const fs_core_def *core, uint64_t n, fs_match_def *match);

/* The core's nth, and never 0. It keeps a token from fitting another player who is given the same
 * id, as happens when a crash loses a join. */
int32_t fs_secrets_draw_nonce(const fs_core_def *core, uint64_t n);
uint32_t fs_secrets_draw_epoch(const fs_core_def *core);

typedef struct fs_token_claim {
    int32_t entity;
    uint32_t epoch;
} fs_token_claim;

fs_label fs_secrets_resume_token(const fs_core_def *core, const char *match_id, int32_t nonce,
                                 fs_token_claim claim);
/* Its entity is 0 if the token has no sound form. */
fs_token_claim fs_secrets_claim_of(fs_text token);
bool fs_secrets_is_same_token(const fs_label *expected, fs_text token);

/* In constant time. An empty secret matches nothing. */
bool fs_secret_pair_has(const fs_secret_pair *secrets, fs_text candidate);

#endif
