/* Builds small glTF files in the test's scratch folder.
 *
 *     small_model *model = model_of("{'nodes': [{'name': 'HH_Head'}]}");
 *     model_move(model_clip(model, "Hop"), 0, "translation", NULL,
 *                MODEL_FLOATS(model, "SCALAR", 0, 1), MODEL_FLOATS(model, "VEC3", 0, 0, 0, 0, 2,
 * 0)); model_write_glb(model, "hop.glb");
 *
 * JSON is written with ' for ". A model lasts until the test ends.
 */
#ifndef FS_SUPPORT_SMALL_MODEL_H
#define FS_SUPPORT_SMALL_MODEL_H

#include "base/buffer.h"
#include "support/objects.h"

typedef struct small_model {
    json_t *json;
    uint8_t bytes[4096];
    size_t size;
} small_model;

small_model *model_of(const char *json);
/* Replaces the value at a path such as "accessors.0.count". NULL removes it. */
void model_set(small_model *model, const char *path, const char *json);

/* These give the index of what they add. */
int model_view(small_model *model, const void *bytes, size_t size);
int model_add(small_model *model, const char *list, const char *json, ...) FS_PRINTF(3);
int model_floats(small_model *model, const char *type, const float *numbers, size_t count);
#define MODEL_FLOATS(model, type, ...)                                                             \
    model_floats(model, type, (float[]){__VA_ARGS__},                                              \
                 sizeof((float[]){__VA_ARGS__}) / sizeof(float))
/* A mesh that spans the box. */
int model_box(small_model *model, const float min_and_max[6]);

/* `name` and `interpolation` may be NULL. */
json_t *model_clip(small_model *model, const char *name);
void model_move(json_t *clip, int node, const char *path, const char *interpolation, int times,
                int values);
/* A clip that holds the first node's scale at 1. */
void model_still_clip(small_model *model, const char *name, float length_s);

/* The caller frees it. */
fs_buffer model_glb(small_model *model);
/* These give the file's path. With a `uri`, the test must put `bytes` there; without, they are
 * embedded. */
const char *model_write_glb(small_model *model, const char *name);
const char *model_write_gltf(small_model *model, const char *name, const char *uri);

#endif
