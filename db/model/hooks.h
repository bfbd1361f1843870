/* The nodes that things hang from: hooks, and the head hook or top bone under a nameplate. */
#ifndef FS_MODEL_HOOKS_H
#define FS_MODEL_HOOKS_H

#include "model/gltf.h"

bool fs_gltf_read_hooks(fs_gltf *gltf);

#endif
