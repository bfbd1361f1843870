/* A glTF file while it is being read, and checked access to its JSON. */
#ifndef FS_MODEL_GLTF_H
#define FS_MODEL_GLTF_H

#include <jansson.h>

#include "model/asset.h"

/* An index that was left out. */
#define FS_GLTF_NONE SIZE_MAX

/* Each step of fs_asset_read fills in its part for the later ones. */
typedef struct fs_gltf {
    const char *path;
    const fs_asset_options *options;
    fs_asset *asset;
    fs_error *error;
    fs_arena scratch; /* For all that the asset does not keep. */
    json_t *root;
    fs_bytes *buffers;
    struct fs_gltf_accessor *accessors;
    size_t numbers_decoded;
    struct fs_gltf_node *nodes;
    size_t node_count;
    const struct fs_gltf_node *followed; /* The head hook, else the top bone, else NULL. */
    struct fs_gltf_animation *animations;
} fs_gltf;

/* One of the file's top-level lists, such as "nodes". It is NULL, and so empty, if left out. */
json_t *fs_gltf_list(const fs_gltf *gltf, const char *name);
/* Says which item of which list the error is about, and is false. */
bool fs_gltf_blame(fs_gltf *gltf, const char *list, size_t index);

bool fs_gltf_is_whole(const json_t *value, double max);

/* In these three, a field that is left out leaves the result as it was. */
bool fs_gltf_size(fs_gltf *gltf, const json_t *object, const char *field, size_t *size);
bool fs_gltf_numbers(fs_gltf *gltf, const json_t *object, const char *field, size_t count,
                     double *numbers);
bool fs_gltf_optional_index(fs_gltf *gltf, const json_t *object, const char *field,
                            const char *list, size_t *index);

/* `value` must be an index into the top-level `list`. `field` is for the message. */
bool fs_gltf_index(fs_gltf *gltf, const json_t *value, const char *field, const char *list,
                   size_t *index);
/* The field must be a list, or left out. */
bool fs_gltf_items(fs_gltf *gltf, const json_t *object, const char *field, json_t **items);

/* Empty if it has none. */
const char *fs_gltf_name_of(const json_t *object);
/* Whether rules could hold it. */
bool fs_gltf_is_fit_name(const char *name, size_t bytes_max);
/* A copy that lasts as long as the asset. */
const char *fs_gltf_keep(fs_gltf *gltf, const char *text);

/* Fails for a length that rules could not hold. */
bool fs_gltf_to_mm(fs_gltf *gltf, double units, int32_t *mm);

void fs_gltf_warn(fs_gltf *gltf, const char *format, ...) FS_PRINTF(2);

#endif
