/* What a core derives from its secret, each by HMAC-SHA256 under a label of its own. */
#ifndef FS_CORE_SECRETS_H
#define FS_CORE_SECRETS_H

#include "core/core.h"

/* Fills in the id and the seed of the core's nth match. Neither gives the other away. */
void fs_secrets_draw_match(const fs_core_def *core, uint64_t n, fs_match_def *match);

/* The core's nth. It keeps a token from fitting another player who is given the same id, as could
 * happen if a match were taken up again from its record. */
int32_t fs_secrets_draw_nonce(const fs_core_def *core, uint64_t n);

fs_label fs_secrets_resume_token(const fs_core_def *core, const char *match_id, int32_t entity,
                                 int32_t nonce);
/* The entity that the token claims to be for, or 0. */
int32_t fs_secrets_entity_of_token(fs_text token);
bool fs_secrets_is_same_token(const fs_label *expected, fs_text token);

#endif
