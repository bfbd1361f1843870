#include "model/bounds.h"

#include <math.h>

#include "model/accessors.h"
#include "model/nodes.h"

typedef struct box {
    bool has_points;
    double ends[2][3];
} box;

static void enclose(box *around, const double point[3])
{
    for (int axis = 0; axis < 3; axis++) {
        double *min = &around->ends[0][axis];
        double *max = &around->ends[1][axis];
        *min = around->has_points ? fmin(*min, point[axis]) : point[axis];
        *max = around->has_points ? fmax(*max, point[axis]) : point[axis];
    }
    around->has_points = true;
}

/* The vertices are believed before `min` and `max`, which are all that a compressed mesh shows. */
static bool enclose_positions(fs_gltf *gltf, const json_t *attributes, box *mesh)
{
    fs_gltf_accessor *positions;
    if (!fs_gltf_accessor_in(gltf, attributes, "POSITION", 3, &positions))
        return false;
    bool has_vertices = positions->data || positions->sparse_count > 0;
    if (has_vertices && !fs_gltf_decode(gltf, positions))
        return false;
    for (int end = 0; end < 2; end++) {
        double point[3] = {0};
        if (!has_vertices && !fs_gltf_numbers(gltf, positions->json, end ? "max" : "min", 3, point))
            return false;
        for (int axis = 0; axis < 3; axis++)
            point[axis] = has_vertices ? (end ? positions->max : positions->min)[axis]
                                       : fs_gltf_normalise(positions, point[axis]);
        enclose(mesh, point);
    }
    return true;
}

static bool read_mesh(fs_gltf *gltf, const json_t *json, box *mesh)
{
    json_t *primitives;
    if (!fs_gltf_items(gltf, json, "primitives", &primitives))
        return false;
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        const json_t *attributes = json_object_get(json_array_get(primitives, i), "attributes");
        if (json_object_get(attributes, "POSITION") && !enclose_positions(gltf, attributes, mesh))
            return fs_gltf_blame(gltf, "primitives", i);
    }
    return true;
}

/* glTF ignores the transform of a skinned mesh's own node. In the pose that the mesh was bound in,
 * every joint moves it alike, so the first stands for all. */
static bool read_skin_transform(fs_gltf *gltf, const json_t *skin, fs_transform *transform)
{
    size_t joint;
    if (!fs_gltf_index(gltf, json_array_get(json_object_get(skin, "joints"), 0), "joints", "nodes",
                       &joint))
        return false;
    *transform = gltf->nodes[joint].world;
    if (!json_object_get(skin, "inverseBindMatrices"))
        return true;
    fs_gltf_accessor *matrices;
    double columns[16];
    if (!fs_gltf_accessor_in(gltf, skin, "inverseBindMatrices", FS_COUNT(columns), &matrices) ||
        !fs_gltf_decode(gltf, matrices))
        return false;
    for (size_t i = 0; i < FS_COUNT(columns); i++)
        columns[i] = matrices->numbers[i];
    fs_transform unbind = fs_transform_of_columns(columns);
    *transform = fs_transform_join(transform, &unbind);
    return true;
}

static bool enclose_corner(fs_gltf *gltf, const double point[3])
{
    fs_asset *asset = gltf->asset;
    for (int axis = 0; axis < 3; axis++) {
        int32_t mm;
        if (!fs_gltf_to_mm(gltf, point[axis], &mm))
            return false;
        if (!asset->has_bounds || mm < asset->min_mm[axis])
            asset->min_mm[axis] = mm;
        if (!asset->has_bounds || mm > asset->max_mm[axis])
            asset->max_mm[axis] = mm;
    }
    asset->has_bounds = true;
    return true;
}

static bool enclose_node(fs_gltf *gltf, const fs_gltf_node *node, const box *meshes)
{
    size_t mesh = FS_GLTF_NONE;
    size_t skin = FS_GLTF_NONE;
    if (!fs_gltf_optional_index(gltf, node->json, "mesh", "meshes", &mesh) ||
        !fs_gltf_optional_index(gltf, node->json, "skin", "skins", &skin))
        return false;
    if (!node->is_shown || mesh == FS_GLTF_NONE || !meshes[mesh].has_points)
        return true;
    fs_transform transform = node->world;
    if (skin != FS_GLTF_NONE &&
        !read_skin_transform(gltf, json_array_get(fs_gltf_list(gltf, "skins"), skin), &transform))
        return fs_gltf_blame(gltf, "skins", skin);
    for (int corner = 0; corner < 8; corner++) {
        double point[3];
        for (int axis = 0; axis < 3; axis++)
            point[axis] = meshes[mesh].ends[corner >> axis & 1][axis];
        fs_transform_point(&transform, point);
        if (!enclose_corner(gltf, point))
            return false;
    }
    return true;
}

bool fs_gltf_read_bounds(fs_gltf *gltf)
{
    const json_t *list = fs_gltf_list(gltf, "meshes");
    box *meshes = fs_arena_alloc(&gltf->scratch, json_array_size(list) * sizeof *meshes);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!read_mesh(gltf, json_array_get(list, i), &meshes[i]))
            return fs_gltf_blame(gltf, "meshes", i);
    for (size_t i = 0; i < gltf->node_count; i++)
        if (!enclose_node(gltf, &gltf->nodes[i], meshes))
            return fs_gltf_blame(gltf, "nodes", i);
    return true;
}
