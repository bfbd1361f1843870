/* Hands what the session reads to the clocks, the mirror, the predictor and the game. */
#ifndef FS_CLIENT_LISTENING_H
#define FS_CLIENT_LISTENING_H

#include "client/core.h"

void fs_listening_start(fs_client *client);

#endif
