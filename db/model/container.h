/* Takes a .glb or a .gltf apart into its JSON and its buffers. */
#ifndef FS_MODEL_CONTAINER_H
#define FS_MODEL_CONTAINER_H

#include "model/gltf.h"

/* Afterwards each top-level list that is read holds only objects, and is within its limit. */
bool fs_gltf_open(fs_gltf *gltf);

static inline uint32_t fs_gltf_little_endian(const uint8_t *at, size_t width)
{
    uint32_t value = 0;
    while (width-- > 0)
        value = value << 8 | at[width];
    return value;
}

#endif
