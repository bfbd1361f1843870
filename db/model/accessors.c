#include "model/accessors.h"

#include <math.h>
#include <string.h>

#include "model/container.h"

enum { NUMBERS_DECODED_MAX = 16 * 1024 * 1024, STRIDE_BYTES_MAX = 252 };

static const fs_gltf_component components[] = {
    {5120, 1, INT8_MAX, true},    {5121, 1, UINT8_MAX, false},  {5122, 2, INT16_MAX, true},
    {5123, 2, UINT16_MAX, false}, {5125, 4, UINT32_MAX, false}, {5126, 4, 0, true},
};

static const struct {
    const char *name;
    size_t rows;
    size_t columns;
} shapes[] = {{"SCALAR", 1, 1}, {"VEC2", 2, 1}, {"VEC3", 3, 1}, {"VEC4", 4, 1},
              {"MAT2", 2, 2},   {"MAT3", 3, 3}, {"MAT4", 4, 4}};

static bool read_component(fs_gltf *gltf, const json_t *object, const fs_gltf_component **component)
{
    double code = json_number_value(json_object_get(object, "componentType"));
    for (*component = components; *component < components + FS_COUNT(components); ++*component)
        if ((double)(*component)->code == code)
            return true;
    return fs_fail(gltf->error, "componentType: expected one of 5120 to 5123, 5125 or 5126");
}

/* `stride` changes only if the view has one. */
static bool read_view(fs_gltf *gltf, size_t index, fs_bytes *bytes, size_t *stride)
{
    const json_t *view = json_array_get(fs_gltf_list(gltf, "bufferViews"), index);
    size_t buffer;
    size_t offset = 0;
    size_t size = 0;
    if (!fs_gltf_index(gltf, json_object_get(view, "buffer"), "buffer", "buffers", &buffer) ||
        !fs_gltf_size(gltf, view, "byteOffset", &offset) ||
        !fs_gltf_size(gltf, view, "byteLength", &size) ||
        !fs_gltf_size(gltf, view, "byteStride", stride))
        return fs_gltf_blame(gltf, "bufferViews", index);
    if (offset + size > gltf->buffers[buffer].size)
        return fs_fail(gltf->error, "bufferViews[%zu]: it ends at byte %zu of a buffer of %zu",
                       index, offset + size, gltf->buffers[buffer].size);
    *bytes = (fs_bytes){gltf->buffers[buffer].data + offset, size};
    return true;
}

/* Finds `count` elements in the view that `owner` names. A NULL `stride` is for packed ones. */
static bool locate(fs_gltf *gltf, const json_t *owner, size_t count, size_t element_bytes,
                   const uint8_t **data, size_t *stride)
{
    size_t index;
    size_t offset = 0;
    size_t step = 0;
    fs_bytes view = {0};
    if (!fs_gltf_index(gltf, json_object_get(owner, "bufferView"), "bufferView", "bufferViews",
                       &index) ||
        !fs_gltf_size(gltf, owner, "byteOffset", &offset) || !read_view(gltf, index, &view, &step))
        return false;
    if (step == 0 || !stride)
        step = element_bytes;
    if (step < element_bytes || step > STRIDE_BYTES_MAX)
        return fs_fail(gltf->error, "bufferViews[%zu]: byteStride: expected %zu to %d", index,
                       element_bytes, STRIDE_BYTES_MAX);
    if (offset + (uint64_t)(count - 1) * step + element_bytes > view.size)
        return fs_fail(gltf->error, "%zu elements from byte %zu do not fit in a view of %zu bytes",
                       count, offset, view.size);
    *data = view.data + offset;
    if (stride)
        *stride = step;
    return true;
}

static bool read_sparse(fs_gltf *gltf, const json_t *sparse, size_t element_bytes,
                        fs_gltf_accessor *accessor)
{
    const json_t *indices = json_object_get(sparse, "indices");
    if (!fs_gltf_size(gltf, sparse, "count", &accessor->sparse_count) ||
        !read_component(gltf, indices, &accessor->sparse_index))
        return false;
    if (accessor->sparse_count == 0 || accessor->sparse_count > accessor->count)
        return fs_fail(gltf->error, "count: expected 1 to %zu", accessor->count);
    if (accessor->sparse_index->is_signed)
        return fs_fail(gltf->error, "componentType: expected 5121, 5123 or 5125");
    return locate(gltf, indices, accessor->sparse_count, accessor->sparse_index->bytes,
                  &accessor->sparse_indices, NULL) &&
           locate(gltf, json_object_get(sparse, "values"), accessor->sparse_count, element_bytes,
                  &accessor->sparse_values, NULL);
}

static bool read_accessor(fs_gltf *gltf, const json_t *json, fs_gltf_accessor *accessor)
{
    accessor->json = json;
    accessor->is_normalised = json_is_true(json_object_get(json, "normalized"));
    if (!read_component(gltf, json, &accessor->component) ||
        !fs_gltf_size(gltf, json, "count", &accessor->count))
        return false;
    if (accessor->count == 0)
        return fs_fail(gltf->error, "count: expected 1 or more");
    const char *type = json_string_value(json_object_get(json, "type"));
    size_t shape = 0;
    while (shape < FS_COUNT(shapes) && !(type && strcmp(type, shapes[shape].name) == 0))
        shape++;
    if (shape == FS_COUNT(shapes))
        return fs_fail(gltf->error, "type: expected SCALAR, VEC2 to VEC4, or MAT2 to MAT4");
    accessor->width = shapes[shape].rows * shapes[shape].columns;
    size_t element_bytes = shapes[shape].rows * accessor->component->bytes;
    /* Each column of a matrix starts on a multiple of four bytes. */
    if (shapes[shape].columns > 1)
        element_bytes = (element_bytes + 3) / 4 * 4 * shapes[shape].columns;
    if (json_object_get(json, "bufferView") &&
        !locate(gltf, json, accessor->count, element_bytes, &accessor->data, &accessor->stride))
        return false;
    const json_t *sparse = json_object_get(json, "sparse");
    return !sparse || read_sparse(gltf, sparse, element_bytes, accessor) ||
           fs_fail_in(gltf->error, "sparse: ");
}

bool fs_gltf_read_accessors(fs_gltf *gltf)
{
    for (size_t i = 0; i < json_array_size(fs_gltf_list(gltf, "bufferViews")); i++)
        if (!read_view(gltf, i, &(fs_bytes){0}, &(size_t){0}))
            return false;
    const json_t *list = fs_gltf_list(gltf, "accessors");
    gltf->accessors =
        fs_arena_alloc(&gltf->scratch, json_array_size(list) * sizeof *gltf->accessors);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!read_accessor(gltf, json_array_get(list, i), &gltf->accessors[i]))
            return fs_gltf_blame(gltf, "accessors", i);
    return true;
}

bool fs_gltf_accessor_in(fs_gltf *gltf, const json_t *object, const char *field, size_t width,
                         fs_gltf_accessor **accessor)
{
    size_t index;
    if (!fs_gltf_index(gltf, json_object_get(object, field), field, "accessors", &index))
        return false;
    *accessor = &gltf->accessors[index];
    return (*accessor)->width == width ||
           fs_fail(gltf->error, "%s: expected elements of %zu numbers; accessors[%zu] has %zu",
                   field, width, index, (*accessor)->width);
}

double fs_gltf_normalise(const fs_gltf_accessor *accessor, double stored)
{
    double max = accessor->component->max;
    return accessor->is_normalised && max > 0 ? fmax(stored / max, -1) : stored;
}

static void decode_element(const fs_gltf_accessor *accessor, const uint8_t *at, float *numbers)
{
    const fs_gltf_component *component = accessor->component;
    for (size_t i = 0; i < accessor->width; i++, at += component->bytes) {
        uint32_t bits = fs_gltf_little_endian(at, component->bytes);
        if (component->max == 0) {
            memcpy(&numbers[i], &bits, sizeof bits);
            continue;
        }
        double stored = bits > component->max ? bits - 2 * (component->max + 1) : bits;
        numbers[i] = (float)fs_gltf_normalise(accessor, stored);
    }
}

static bool summarise(fs_gltf *gltf, fs_gltf_accessor *accessor, const float *numbers)
{
    accessor->is_in_order = true;
    for (size_t element = 0, i = 0; element < accessor->count; element++)
        for (size_t axis = 0; axis < accessor->width; axis++, i++) {
            if (!isfinite(numbers[i]))
                return fs_fail(gltf->error, "element %zu is NaN or infinite", element);
            if (i > 0 && numbers[i] < numbers[i - 1])
                accessor->is_in_order = false;
            if (axis < 3 && (element == 0 || numbers[i] < accessor->min[axis]))
                accessor->min[axis] = numbers[i];
            if (axis < 3 && (element == 0 || numbers[i] > accessor->max[axis]))
                accessor->max[axis] = numbers[i];
        }
    return true;
}

static bool decode(fs_gltf *gltf, fs_gltf_accessor *accessor)
{
    /* Accessors may overlap, or have no bytes at all, so the file's size does not bound this. */
    size_t width = accessor->width;
    if (accessor->count > (NUMBERS_DECODED_MAX - gltf->numbers_decoded) / width)
        return fs_fail(gltf->error, "positions and keys come to more than the limit of %d numbers",
                       NUMBERS_DECODED_MAX);
    gltf->numbers_decoded += accessor->count * width;
    float *numbers = fs_arena_alloc(&gltf->scratch, accessor->count * width * sizeof *numbers);
    for (size_t i = 0; accessor->data && i < accessor->count; i++)
        decode_element(accessor, accessor->data + i * accessor->stride, &numbers[i * width]);
    for (size_t i = 0; i < accessor->sparse_count; i++) {
        size_t index_bytes = accessor->sparse_index->bytes;
        size_t at = fs_gltf_little_endian(accessor->sparse_indices + i * index_bytes, index_bytes);
        if (at >= accessor->count)
            return fs_fail(gltf->error, "sparse: it replaces element %zu of %zu", at,
                           accessor->count);
        decode_element(accessor, accessor->sparse_values + i * width * accessor->component->bytes,
                       &numbers[at * width]);
    }
    accessor->numbers = numbers;
    return summarise(gltf, accessor, numbers);
}

bool fs_gltf_decode(fs_gltf *gltf, fs_gltf_accessor *accessor)
{
    return accessor->numbers || decode(gltf, accessor) ||
           fs_gltf_blame(gltf, "accessors", (size_t)(accessor - gltf->accessors));
}
