/* JSON Web Tokens signed with HS256, whatever they claim. */
#ifndef FS_CORE_JWT_H
#define FS_CORE_JWT_H

#include "core/claims.h"
#include "core/core.h"

/* Appends the token as text that ends in a NUL, which `size` does not count. */
void fs_jwt_sign(const json_t *claims, fs_bytes secret, fs_buffer *out);
/* A new object with its claims, or NULL. Either secret will do. An error never quotes the token. */
json_t *fs_jwt_verify(fs_text text, const fs_secret_pair *secrets, fs_error *error);

#endif
