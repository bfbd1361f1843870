/* What a seated client is sent: its welcome, and then one write for each send tick. */
#ifndef FS_CORE_DELIVERY_H
#define FS_CORE_DELIVERY_H

#include "core/room.h"

/* Enough to draw others between two writes, and a tick to spare. */
int32_t fs_delivery_interpolation_ticks(const fs_core_def *def);

/* These are for a seat that has a connection, at the end of a tick. The last may close it. */
void fs_delivery_welcome(fs_seat *seat);
void fs_delivery_note_events(fs_seat *seat, fs_events events);
void fs_delivery_send_ticks(fs_seat *seat);

#endif
