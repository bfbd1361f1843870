/* Finding things in a model. Each of these takes NULL for a model that has nothing. */
#ifndef FS_RULES_MODELS_H
#define FS_RULES_MODELS_H

#include "rules/rules.h"

const fs_model_clip *fs_model_clip_named(const fs_model *model, fs_text name);
/* A model that lists no clips may have any. */
bool fs_model_may_play(const fs_model *model, fs_text clip);
/* The model's own spelling of a lower-case clip name, or that name if it has no such clip. */
fs_text fs_model_spelling_of(const fs_model *model, fs_text lower_case_clip);
const fs_model_hook *fs_model_hook_named(const fs_model *model, fs_text name);
/* NULL if it has no meshes. */
const fs_mesh_bounds *fs_model_bounds(const fs_model *model);

/* FNV-1a 32 of the name in lower case. */
uint32_t fs_clip_hash(fs_text clip);
/* Whether an entry of a graph's `clips` is the clip's name, or the hash of it. */
bool fs_graph_clip_matches(fs_text entry, fs_text clip);
const fs_flipbook_graph *fs_model_graph_for(const fs_model *model, fs_text clip);

#endif
