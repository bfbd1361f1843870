/* Follows an entity through the simulation's decisions, and says what became of its commands. */
#ifndef FS_EXPLAIN_ENTITY_H
#define FS_EXPLAIN_ENTITY_H

#include "replay/explain/findings.h"

typedef struct fs_entity_watch {
    int32_t entity;
    json_t *draft; /* The findings of the tick that was tried last. The caller owns the list. */

    const fs_command *command; /* While it applies. */
    struct fs_aim_check aim;   /* Of that command. */
} fs_entity_watch;

/* For an fs_observer. */
void fs_entity_watch_see(void *watch, const fs_world *world, const fs_decision *decision);

/* Between steps: adds what the entity was doing at the end of the last. */
void fs_explain_state(json_t *list, const fs_world *world, int32_t entity);

#endif
