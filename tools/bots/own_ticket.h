/* A ticket that a tool signs for itself, when it has been given the server's secret. */
#ifndef FS_BOTS_OWN_TICKET_H
#define FS_BOTS_OWN_TICKET_H

#include <formshift/client.h>

#include "base/buffer.h"

/* Connects a lean client, with a ticket for the def's room, role, name, pack and map. With no
 * secret, it has none. */
fs_client *fs_connect_with_own_ticket(fs_client_def def, fs_bytes secret);

#endif
