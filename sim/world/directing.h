/* A director's commands that belong to no rule of combat. */
#ifndef FS_WORLD_DIRECTING_H
#define FS_WORLD_DIRECTING_H

#include "world/emit.h"

enum { FS_KEYS_PER_OWNER_MAX = 256 };

/* `entity` is NULL for all of them. */
void fs_directing_freeze(fs_world *world, fs_entity *entity, bool is_frozen);
void fs_directing_set_team(fs_world *world, fs_entity *entity, int32_t team);
fs_answer fs_directing_teleport(fs_world *world, fs_entity *entity,
                                const fs_teleport_command *teleport);
fs_answer fs_directing_apply_status(fs_world *world, fs_entity *entity,
                                    const fs_apply_status_command *apply);
/* `owner` is 0 for the room. */
fs_answer fs_directing_set_key(fs_world *world, int32_t owner, const fs_set_key_command *set);
void fs_directing_emit(fs_world *world, int32_t owner, const fs_emit_command *emit);
void fs_directing_end_match(fs_world *world, fs_text result);

#endif
