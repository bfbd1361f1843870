/* The box around all of a model's meshes, at rest. */
#ifndef FS_MODEL_BOUNDS_H
#define FS_MODEL_BOUNDS_H

#include "model/gltf.h"

bool fs_gltf_read_bounds(fs_gltf *gltf);

#endif
