/* The flipbook and visibility tracks that an exporter leaves in a model's `extras`. */
#ifndef FS_MODEL_EXTRAS_H
#define FS_MODEL_EXTRAS_H

#include "model/gltf.h"

bool fs_gltf_read_extras(fs_gltf *gltf);

#endif
