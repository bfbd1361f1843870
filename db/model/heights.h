/* Bakes the height of the head hook or top bone through each clip into a few points. */
#ifndef FS_MODEL_HEIGHTS_H
#define FS_MODEL_HEIGHTS_H

#include "model/gltf.h"

bool fs_gltf_bake_heights(fs_gltf *gltf);

#endif
