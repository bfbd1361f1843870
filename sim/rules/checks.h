/* What the rules must satisfy beyond each field's own range. rules.def names these. */
#ifndef FS_RULES_CHECKS_H
#define FS_RULES_CHECKS_H

#include "base/error.h"

bool fs_check_box(const void *value, fs_error *error);
bool fs_check_map(const void *value, fs_error *error);
bool fs_check_effect(const void *value, fs_error *error);
bool fs_check_stance(const void *value, fs_error *error);

bool fs_check_action_pattern(fs_text pattern, fs_error *error);

bool fs_check_spawn_point(const void *owner, size_t index, fs_error *error);
bool fs_check_npc_spawn(const void *owner, size_t index, fs_error *error);
bool fs_check_matter_spawn(const void *owner, size_t index, fs_error *error);

#endif
