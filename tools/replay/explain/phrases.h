/* What explanations of attacks and of commands both have to say. */
#ifndef FS_EXPLAIN_PHRASES_H
#define FS_EXPLAIN_PHRASES_H

#include "replay/explain/findings.h"

/* A player's name if no other entity has it, and otherwise with "@" and the id. */
fs_phrase fs_name_of(const fs_world *world, int32_t entity);
/* A finding of the tick that is running, with the entity's `name`. */
json_t *fs_finding_about(json_t *list, const fs_world *world, const char *type, int32_t entity);

/* Rounded up, so that it passes a limit exactly when the true distance does. */
int64_t fs_distance_mm(fs_point from, fs_point to);

/* The first tick in which it is idle again. It must be switching. */
int32_t fs_end_of_switch(const fs_entity *entity, int32_t now);

/* Each adds notes and fields to a finding. */
void fs_explain_wall(json_t *finding, const fs_world *world, const fs_box *wall);
/* The entity's statuses that have the tag. `until_tick` becomes when the last of them ends. */
void fs_explain_tag(json_t *finding, const fs_world *world, const fs_entity *entity, fs_tag tag);
void fs_explain_invulnerability(json_t *finding, const fs_world *world, const fs_entity *entity);

/* Adds a finding for an interruption, the loss of a buffered switch, or a cancellation. */
void fs_explain_cut(json_t *list, const fs_world *world, const fs_decision *decision);

#endif
