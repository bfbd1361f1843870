/* What a client has read, for the load test's report. */
#ifndef FS_CLIENT_TRAFFIC_H
#define FS_CLIENT_TRAFFIC_H

#include <formshift/client.h>

uint64_t fs_client_frames_received(const fs_client *client);
uint64_t fs_client_bytes_received(const fs_client *client);

#endif
