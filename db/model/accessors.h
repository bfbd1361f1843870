/* Typed runs of numbers in a model's buffers. */
#ifndef FS_MODEL_ACCESSORS_H
#define FS_MODEL_ACCESSORS_H

#include "model/gltf.h"

typedef struct fs_gltf_component {
    size_t code;
    size_t bytes;
    double max; /* What stands for 1 when normalised; 0 for a float. */
    bool is_signed;
} fs_gltf_component;

typedef struct fs_gltf_accessor {
    const json_t *json;
    const fs_gltf_component *component;
    bool is_normalised;
    size_t count;
    size_t width;        /* Numbers in one element. */
    const uint8_t *data; /* NULL if it has no buffer view, and so starts as zeros. */
    size_t stride;
    size_t sparse_count;
    const fs_gltf_component *sparse_index;
    const uint8_t *sparse_indices;
    const uint8_t *sparse_values;
    const float *numbers; /* Once it is decoded. */
    bool is_in_order;     /* No number is below the one before it. */
    float min[3];         /* Of an element's first three numbers. */
    float max[3];
} fs_gltf_accessor;

/* Checks that each lies inside its buffer, whether or not the server has a use for it. */
bool fs_gltf_read_accessors(fs_gltf *gltf);

/* The accessor that a field names, whose elements must have `width` numbers. */
bool fs_gltf_accessor_in(fs_gltf *gltf, const json_t *object, const char *field, size_t width,
                         fs_gltf_accessor **accessor);

/* Only the first call does any work. Every number must be finite. */
bool fs_gltf_decode(fs_gltf *gltf, fs_gltf_accessor *accessor);

/* What a number as stored stands for. */
double fs_gltf_normalise(const fs_gltf_accessor *accessor, double stored);

#endif
