/* What goes wrong around the server. Each run has only some kinds, each at a rate of its own, so
 * that the common ones do not hide what the rare ones do. */
#ifndef FS_SIMULATION_TROUBLES_H
#define FS_SIMULATION_TROUBLES_H

#include "client.h"

void troubles_begin(void);
void troubles_step(client *clients);

#endif
