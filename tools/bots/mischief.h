/* What a sound client never does to its connection. */
#ifndef FS_BOTS_MISCHIEF_H
#define FS_BOTS_MISCHIEF_H

#include <formshift/client.h>

#include "base/buffer.h"

void fs_mischief_reset_on_close(const fs_client *client);
/* So that what it does not read soon backs up into the server. */
void fs_mischief_shrink_window(const fs_client *client);
void fs_mischief_send_half_frame(const fs_client *client);
/* Two hundred commands with no `seq`. */
void fs_mischief_send_burst(fs_client *client);
/* Something over which the server must close the connection. */
void fs_mischief_send_rubbish(fs_client *client, uint64_t *random);
/* The first bytes of a connection that never joins. There may be none. */
void fs_mischief_write_opening(fs_buffer *out, uint64_t *random);

#endif
