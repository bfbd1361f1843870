/* What the server noted of the links of those that an explanation names. */
#ifndef FS_EXPLAIN_NETWORK_H
#define FS_EXPLAIN_NETWORK_H

#include "record/replay.h"
#include "replay/explain/findings.h"

/* Adds to the list the evidence from a little before `first_tick` to a little after `last_tick`.
 * The replay must be at its start. */
void fs_explain_network(json_t *list, fs_replay *replay, int32_t first_tick, int32_t last_tick);

#endif
