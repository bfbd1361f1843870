/* Finds or makes the room that a join asks for, and seats the connection in it. */
#ifndef FS_CORE_JOIN_H
#define FS_CORE_JOIN_H

#include "core/connection.h"

/* If it cannot, the connection is failed. */
void fs_join(fs_connection *connection, const msgpack_object *frame);

#endif
