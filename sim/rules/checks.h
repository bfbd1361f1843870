/* What the rules must satisfy beyond each field's own range. rules.def names these. */
#ifndef FS_RULES_CHECKS_H
#define FS_RULES_CHECKS_H

#include "base/error.h"

bool fs_check_box(const void *value, fs_error *error);
bool fs_check_map(const void *value, fs_error *error);
bool fs_check_effect(const void *value, fs_error *error);
bool fs_check_stance(const void *value, fs_error *error);
bool fs_check_timeline(const void *value, fs_error *error);
bool fs_check_rules(const void *value, fs_error *error);

#endif
