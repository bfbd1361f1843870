#include "support/small_model.h"

#include <openssl/evp.h>
#include <stdarg.h>
#include <stdlib.h>

#include "support/scratch.h"

static json_t *parsed(const char *text)
{
    char *copy = strdup(text);
    for (char *quote = strchr(copy, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    json_error_t fault;
    json_t *value = json_loads(copy, JSON_DECODE_ANY, &fault);
    free(copy);
    ck_assert_msg(value, "%s in %.200s", fault.text, text);
    return value;
}

small_model *model_of(const char *json)
{
    static fs_arena arena;
    small_model *model = fs_arena_alloc(&arena, sizeof *model);
    model->json = object_keep(parsed(json));
    model_set(model, "asset", "{'version': '2.0'}");
    model_set(model, "buffers", "[{'byteLength': 0}]");
    return model;
}

void model_set(small_model *model, const char *path, const char *json)
{
    for (json_t *owner = model->json;; path++) {
        char key[64];
        snprintf(key, sizeof key, "%.*s", (int)strcspn(path, "."), path);
        size_t index = strtoul(key, NULL, 10);
        path += strlen(key);
        if (*path == '\0') {
            ck_assert_int_eq(!json                  ? json_object_del(owner, key)
                             : json_is_array(owner) ? json_array_set_new(owner, index, parsed(json))
                                                    : json_object_set_new(owner, key, parsed(json)),
                             0);
            return;
        }
        owner = json_is_array(owner) ? json_array_get(owner, index) : json_object_get(owner, key);
    }
}

static int append(json_t *owner, const char *list, json_t *item)
{
    if (!json_object_get(owner, list))
        json_object_set_new(owner, list, json_array());
    json_array_append_new(json_object_get(owner, list), item);
    return (int)json_array_size(json_object_get(owner, list)) - 1;
}

int model_add(small_model *model, const char *list, const char *json, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, json);
    vsnprintf(text, sizeof text, json, arguments);
    va_end(arguments);
    return append(model->json, list, parsed(text));
}

int model_view(small_model *model, const void *bytes, size_t size)
{
    size_t offset = model->size;
    model->size += (size + 3) / 4 * 4;
    ck_assert_uint_le(model->size, sizeof model->bytes);
    memcpy(model->bytes + offset, bytes, size);
    json_object_set_new(json_array_get(json_object_get(model->json, "buffers"), 0), "byteLength",
                        json_integer((json_int_t)model->size));
    return model_add(model, "bufferViews", "{'buffer': 0, 'byteOffset': %zu, 'byteLength': %zu}",
                     offset, size);
}

static void append_word(fs_buffer *out, size_t word)
{
    for (int shift = 0; shift < 32; shift += 8)
        *fs_buffer_extend(out, 1) = (uint8_t)(word >> shift);
}

int model_floats(small_model *model, const char *type, const float *numbers, size_t count)
{
    size_t width = type[0] == 'S' ? 1 : type[0] == 'M' ? 16 : (size_t)(type[3] - '0');
    fs_buffer bytes = {0};
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        append_word(&bytes, bits);
    }
    int view = model_view(model, bytes.data, bytes.size);
    fs_buffer_free(&bytes);
    return model_add(model, "accessors",
                     "{'bufferView': %d, 'componentType': 5126, 'type': '%s', 'count': %zu}", view,
                     type, count / width);
}

int model_box(small_model *model, const float min_and_max[6])
{
    return model_add(model, "meshes", "{'primitives': [{'attributes': {'POSITION': %d}}]}",
                     model_floats(model, "VEC3", min_and_max, 6));
}

json_t *model_clip(small_model *model, const char *name)
{
    json_t *clip = json_pack("{s:s*}", "name", name);
    append(model->json, "animations", clip);
    return clip;
}

void model_move(json_t *clip, int node, const char *path, const char *interpolation, int times,
                int values)
{
    int sampler = append(clip, "samplers",
                         json_pack("{s:i,s:i,s:s*}", "input", times, "output", values,
                                   "interpolation", interpolation));
    append(
        clip, "channels",
        json_pack("{s:i,s:{s:i,s:s}}", "sampler", sampler, "target", "node", node, "path", path));
}

void model_still_clip(small_model *model, const char *name, float length_s)
{
    int times = MODEL_FLOATS(model, "SCALAR", length_s);
    int values = MODEL_FLOATS(model, "VEC3", 1, 1, 1);
    model_move(model_clip(model, name), 0, "scale", NULL, times, values);
}

fs_buffer model_glb(small_model *model)
{
    char *json = json_dumps(model->json, JSON_COMPACT);
    size_t json_size = (strlen(json) + 3) / 4 * 4;
    fs_buffer glb = {0};
    fs_buffer_append(&glb, "glTF", 4);
    append_word(&glb, 2);
    append_word(&glb, 12 + 8 + json_size + 8 + model->size);
    append_word(&glb, json_size);
    fs_buffer_print(&glb, "JSON%-*s", (int)json_size, json);
    append_word(&glb, model->size);
    fs_buffer_append(&glb, "BIN", 4);
    fs_buffer_append(&glb, model->bytes, model->size);
    free(json);
    return glb;
}

const char *model_write_glb(small_model *model, const char *name)
{
    fs_buffer glb = model_glb(model);
    const char *path = scratch_write_bytes(name, glb.data, glb.size);
    fs_buffer_free(&glb);
    return path;
}

const char *model_write_gltf(small_model *model, const char *name, const char *uri)
{
    char embedded[2 * sizeof model->bytes] = "data:application/octet-stream;base64,";
    EVP_EncodeBlock((uint8_t *)embedded + strlen(embedded), model->bytes, (int)model->size);
    json_t *copy = object_keep(json_deep_copy(model->json));
    json_object_set_new(json_array_get(json_object_get(copy, "buffers"), 0), "uri",
                        json_string(uri ? uri : embedded));
    char *text = json_dumps(copy, JSON_INDENT(1));
    const char *path = scratch_write(name, text);
    free(text);
    return path;
}
