/* What a model must satisfy beyond each field's own range. models.def names these. */
#ifndef FS_RULES_MODEL_CHECKS_H
#define FS_RULES_MODEL_CHECKS_H

#include "base/error.h"

bool fs_check_flipbook_keys(const void *value, fs_error *error);
bool fs_check_flipbook_graph(const void *value, fs_error *error);
bool fs_check_visibility_entry(const void *value, fs_error *error);
bool fs_check_model_clip(const void *value, fs_error *error);
bool fs_check_mesh_bounds(const void *value, fs_error *error);
bool fs_check_model(const void *value, fs_error *error);

#endif
