/* A client for tools that open thousands, or that keep their own picture of the room. */
#ifndef FS_CLIENT_LEAN_H
#define FS_CLIENT_LEAN_H

#include <formshift/client.h>

/* It has no mirror, HUD, clocks, heartbeat or resuming, so its commands apply as they arrive. It
 * needs a poll only when its socket is ready, and that stays open until fs_client_close. */
fs_client *fs_client_connect_lean(const fs_client_def *def);

#endif
