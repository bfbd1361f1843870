/* Gathers a session's array frames into whole ticks and snapshots, and delivers them in order. */
#ifndef FS_CLIENT_TICKS_H
#define FS_CLIENT_TICKS_H

#include "client/session.h"

/* False if the frame is malformed. */
bool fs_ticks_read(fs_session *session, msgpack_object_array frame);
/* Drops what has come of a tick that is not whole. */
void fs_ticks_forget(fs_session *session);

#endif
