/* The requests about running rooms. A worker waits for the gap between two ticks. */
#ifndef FS_ADMIN_ROOMS_H
#define FS_ADMIN_ROOMS_H

#include "admin/request.h"

void fs_admin_list_rooms(const fs_admin_request *request);
void fs_admin_show_room(const fs_admin_request *request);
void fs_admin_kick(const fs_admin_request *request);
void fs_admin_end_room(const fs_admin_request *request);

#endif
