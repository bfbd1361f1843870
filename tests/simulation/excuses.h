/* When the server may close a client that has done nothing wrong. */
#ifndef FS_SIMULATION_EXCUSES_H
#define FS_SIMULATION_EXCUSES_H

#include "client.h"

/* The code is empty if the connection just ended. */
void excuses_check(const client *self, const char *code);
/* Whether a player's entity outlasts that closing. */
bool excuses_allow_resume(const char *code);

#endif
