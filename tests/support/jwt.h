/* JWTs made as a game's backend would, with none of the server's own code. */
#ifndef FS_SUPPORT_JWT_H
#define FS_SUPPORT_JWT_H

#include "base/error.h"

#define JWT_SECRET "0123456789abcdef0123456789abcdef"

/* The header and claims are JSON with ' for ". The result lasts until the next call. */
const char *jwt_with(const char *header, const char *claims, const char *secret);
/* HS256, with JWT_SECRET and an `exp` in the year 2100, beside these claims. */
const char *jwt_of(const char *claims, ...) FS_PRINTF(1);

#endif
