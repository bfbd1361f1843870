/* A model's animations: their names, lengths and channels. */
#ifndef FS_MODEL_CLIPS_H
#define FS_MODEL_CLIPS_H

#include "model/nodes.h"

typedef enum fs_gltf_interpolation {
    FS_GLTF_LINEAR,
    FS_GLTF_STEP,
    FS_GLTF_CUBICSPLINE,
} fs_gltf_interpolation;

typedef struct fs_gltf_channel {
    const fs_gltf_node *node;
    fs_pose_part part;
    fs_gltf_interpolation interpolation;
    size_t key_count;
    const float *times_s;
    const float *values; /* A spline's key has three: in-tangent, value, out-tangent. */
} fs_gltf_channel;

/* Only the channels that move nodes. */
typedef struct fs_gltf_animation {
    fs_gltf_channel *channels;
    size_t channel_count;
} fs_gltf_animation;

bool fs_gltf_read_clips(fs_gltf *gltf);

#endif
