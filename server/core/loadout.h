/* What a ticket gives its player. It reaches the world as a `spawn`, a `modify` and `unlock`s, so
 * it is recorded like any command. */
#ifndef FS_CORE_LOADOUT_H
#define FS_CORE_LOADOUT_H

#include "record/match.h"

struct json_t;

typedef struct fs_loadout fs_loadout;

/* Whether it is one of a loadout's keys. */
bool fs_loadout_has_key(const char *key);

/* Checks all that needs no rules, and shares the JSON. NULL on failure. */
fs_loadout *fs_loadout_read(struct json_t *claim, fs_error *error);
struct json_t *fs_loadout_claim(const fs_loadout *loadout);

/* For these four, NULL is the loadout that leaves everything to the rules. */
void fs_loadout_destroy(fs_loadout *loadout);
bool fs_loadout_check(const fs_loadout *loadout, const fs_rules *rules, fs_error *error);
/* For the caller to name and queue. Its text lasts as long as the loadout. */
fs_command fs_loadout_spawn_of(const fs_loadout *loadout, int32_t entity);
/* Queues what must follow that spawn. */
void fs_loadout_queue_grants(const fs_loadout *loadout, int32_t entity, fs_match *match);

#endif
