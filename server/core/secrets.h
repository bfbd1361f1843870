/* What a core derives from its secret, each by HMAC-SHA256 under a label of its own. */
#ifndef FS_CORE_SECRETS_H
#define FS_CORE_SECRETS_H

#include "core/core.h"

/* Fills in the id and the seed of the core's nth match. Neither gives the other away. */
void fs_secrets_draw_match(const fs_core_def *core, uint64_t n, fs_match_def *match);

fs_label fs_secrets_resume_token(const fs_core_def *core, const char *match_id, int32_t entity);
/* The entity that the token is for, or 0 if it is no token of that match. */
int32_t fs_secrets_entity_of_token(const fs_core_def *core, const char *match_id, fs_text token);

#endif
