#include "model/nodes.h"

const char *const fs_pose_part_names[FS_POSE_PARTS] = {"translation", "rotation", "scale"};

static bool read_transform(fs_gltf *gltf, fs_gltf_node *node)
{
    node->pose = (fs_pose){{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}};
    for (fs_pose_part part = 0; part < FS_POSE_PARTS; part++)
        if (!fs_gltf_numbers(gltf, node->json, fs_pose_part_names[part], fs_pose_part_width(part),
                             node->pose.parts[part]))
            return false;
    double columns[16] = {0};
    if (!fs_gltf_numbers(gltf, node->json, "matrix", FS_COUNT(columns), columns))
        return false;
    node->local = json_object_get(node->json, "matrix") ? fs_transform_of_columns(columns)
                                                        : fs_transform_of_pose(&node->pose);
    return true;
}

static bool adopt_children(fs_gltf *gltf, fs_gltf_node *node)
{
    json_t *children;
    if (!fs_gltf_items(gltf, node->json, "children", &children))
        return false;
    for (size_t i = 0; i < json_array_size(children); i++) {
        size_t child;
        if (!fs_gltf_index(gltf, json_array_get(children, i), "children", "nodes", &child))
            return false;
        if (gltf->nodes[child].parent)
            return fs_fail(gltf->error, "children: nodes[%zu] has a parent already", child);
        gltf->nodes[child].parent = node;
    }
    return true;
}

/* A scene's roots, or a skin's joints. */
static bool mark(fs_gltf *gltf, const char *list, size_t index, const char *field, bool are_bones)
{
    json_t *items;
    if (!fs_gltf_items(gltf, json_array_get(fs_gltf_list(gltf, list), index), field, &items))
        return fs_gltf_blame(gltf, list, index);
    for (size_t i = 0; i < json_array_size(items); i++) {
        size_t node;
        if (!fs_gltf_index(gltf, json_array_get(items, i), field, "nodes", &node))
            return fs_gltf_blame(gltf, list, index);
        *(are_bones ? &gltf->nodes[node].is_bone : &gltf->nodes[node].is_shown) = true;
    }
    return true;
}

static bool place(fs_gltf_node *node, size_t steps_left)
{
    fs_gltf_node *parent = node->parent;
    if (node->is_placed)
        return true;
    if (parent && (steps_left == 0 || !place(parent, steps_left - 1)))
        return false;
    node->world = parent ? fs_transform_join(&parent->world, &node->local) : node->local;
    node->depth = parent ? parent->depth + 1 : 0;
    node->is_shown |= parent && parent->is_shown;
    node->is_placed = true;
    return node->depth < FS_GLTF_DEPTH_MAX;
}

/* Some exporters leave a skeleton out of the scene, though a mesh in it uses that. */
static void show_skeletons(fs_gltf *gltf)
{
    for (fs_gltf_node *node = gltf->nodes; node < gltf->nodes + gltf->node_count; node++)
        node->is_shown |= node->is_bone;
}

bool fs_gltf_read_nodes(fs_gltf *gltf)
{
    const json_t *list = fs_gltf_list(gltf, "nodes");
    bool has_scenes = json_array_size(fs_gltf_list(gltf, "scenes")) > 0;
    gltf->node_count = json_array_size(list);
    gltf->nodes = fs_arena_alloc(&gltf->scratch, gltf->node_count * sizeof *gltf->nodes);
    for (size_t i = 0; i < gltf->node_count; i++) {
        fs_gltf_node *node = &gltf->nodes[i];
        node->json = json_array_get(list, i);
        node->is_shown = !has_scenes;
        if (!read_transform(gltf, node) || !adopt_children(gltf, node))
            return fs_gltf_blame(gltf, "nodes", i);
    }
    size_t scene = 0;
    if (!fs_gltf_optional_index(gltf, gltf->root, "scene", "scenes", &scene) ||
        !mark(gltf, "scenes", scene, "nodes", false))
        return false;
    for (size_t i = 0; i < json_array_size(fs_gltf_list(gltf, "skins")); i++)
        if (!mark(gltf, "skins", i, "joints", true))
            return false;
    show_skeletons(gltf);
    for (size_t i = 0; i < gltf->node_count; i++)
        if (!place(&gltf->nodes[i], FS_GLTF_DEPTH_MAX))
            return fs_fail(gltf->error,
                           "nodes[%zu]: its parents form a cycle, or it is more than %d deep", i,
                           FS_GLTF_DEPTH_MAX);
    return true;
}
