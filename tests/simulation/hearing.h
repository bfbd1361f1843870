/* A client's reading: it fills in its receipt, and checks what can be checked at once. */
#ifndef FS_SIMULATION_HEARING_H
#define FS_SIMULATION_HEARING_H

#include "client.h"

void hearing_begin(client *self);
/* Reads all that has arrived. False once the connection has ended. */
bool hearing_read(client *self);

#endif
