/* What rude clients do. It may cost them their connection, but must cost nobody else anything. */
#ifndef FS_SIMULATION_MISCHIEF_H
#define FS_SIMULATION_MISCHIEF_H

#include "client.h"

/* In place of a join. */
void mischief_at_the_door(client *self);
void mischief_in_the_room(client *self);

#endif
