/* A model's tree of nodes, at rest. */
#ifndef FS_MODEL_NODES_H
#define FS_MODEL_NODES_H

#include "model/gltf.h"
#include "model/transform.h"

enum { FS_GLTF_DEPTH_MAX = 256 };

typedef struct fs_gltf_node {
    const json_t *json;
    struct fs_gltf_node *parent;
    size_t depth; /* 0 for a root. */
    fs_pose pose;
    fs_transform local;
    fs_transform world;
    bool is_placed;
    bool is_shown; /* It is in the scene that the file opens with. */
    bool is_bone;
} fs_gltf_node;

/* Their names in nodes and in channels. */
extern const char *const fs_pose_part_names[FS_POSE_PARTS];

static inline size_t fs_pose_part_width(fs_pose_part part)
{
    return part == FS_POSE_ROTATION ? 4 : 3;
}

bool fs_gltf_read_nodes(fs_gltf *gltf);

#endif
