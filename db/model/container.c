#include "model/container.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "disk/path.h"
#include "model/files.h"

enum { GLB_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8, JSON_VALUES_MAX = 2000000 };

static const struct {
    const char *name;
    size_t max;
} lists[] = {
    {"accessors", 262144}, {"animations", FS_ASSET_CLIPS_MAX},
    {"buffers", 1024},     {"bufferViews", 262144},
    {"materials", 4096},   {"meshes", 16384},
    {"nodes", 16384},      {"scenes", 1024},
    {"skins", 1024},
};

static bool split_glb(fs_bytes file, fs_bytes *json, fs_bytes *binary, fs_error *error)
{
    if (file.size < GLB_HEADER_BYTES)
        return fs_fail(error, "it is cut short in its header");
    uint32_t version = fs_gltf_little_endian(file.data + 4, 4);
    uint32_t size = fs_gltf_little_endian(file.data + 8, 4);
    if (version != 2)
        return fs_fail(error, "expected glTF 2; this is version %" PRIu32, version);
    if (size != file.size)
        return fs_fail(error, "its header says %" PRIu32 " bytes, but it has %zu%s", size,
                       file.size, size > file.size ? "; it is cut short" : "");
    fs_bytes_skip(&file, GLB_HEADER_BYTES);
    /* Only the first two chunks have a meaning in glTF itself. */
    for (int i = 0; i == 0 || (i == 1 && file.size > 0); i++) {
        if (file.size < CHUNK_HEADER_BYTES ||
            fs_gltf_little_endian(file.data, 4) > file.size - CHUNK_HEADER_BYTES)
            return fs_fail(error, "chunk %d runs past the end of the file", i);
        fs_bytes chunk = {file.data + CHUNK_HEADER_BYTES, fs_gltf_little_endian(file.data, 4)};
        if (memcmp(file.data + 4, i == 0 ? "JSON" : "BIN\0", 4) == 0)
            *(i == 0 ? json : binary) = chunk;
        else if (i == 0)
            return fs_fail(error, "expected JSON in its first chunk");
        fs_bytes_skip(&file, CHUNK_HEADER_BYTES + chunk.size);
    }
    return true;
}

/* Parsed, a value takes up to a hundred times its text, so they are counted beforehand. */
static size_t count_values(fs_bytes json)
{
    size_t count = 0;
    bool is_in_string = false;
    for (size_t i = 0; i < json.size; i++) {
        uint8_t byte = json.data[i];
        if (byte == '"')
            is_in_string = !is_in_string;
        else if (is_in_string)
            i += byte == '\\';
        else
            count += byte == ',' || byte == '[' || byte == '{';
    }
    return count;
}

static bool parse(fs_gltf *gltf, fs_bytes json)
{
    if (fs_bytes_start_with(json, "\xef\xbb\xbf"))
        fs_bytes_skip(&json, 3);
    /* Some exporters pad the chunk with zeros in place of spaces. */
    while (json.size > 0 && json.data[json.size - 1] == 0)
        json.size--;
    if (fs_bytes_start_with(json, "version https://git-lfs"))
        return fs_fail(gltf->error, "this is a Git LFS pointer, not a model; run `git lfs pull`");
    if (count_values(json) > JSON_VALUES_MAX)
        return fs_fail(gltf->error, "its JSON has more than the limit of %d values",
                       JSON_VALUES_MAX);
    json_error_t fault;
    gltf->root = json_loadb((const char *)json.data, json.size,
                            JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &fault);
    return gltf->root || fs_fail(gltf->error, "expected glTF, but its JSON fails on line %d: %s",
                                 fault.line, fault.text);
}

static bool check_outline(fs_gltf *gltf)
{
    const char *version =
        json_string_value(json_object_get(json_object_get(gltf->root, "asset"), "version"));
    if (!version || strncmp(version, "2.", 2) != 0)
        return fs_fail(gltf->error, "asset.version: expected glTF 2, such as \"2.0\"");
    /* Other extensions change how a model looks, or leave the bounds in the JSON. */
    const json_t *required = fs_gltf_list(gltf, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (name && strstr(name, "_meshopt_compression"))
            return fs_fail(gltf->error, "%.80s cannot be read; export it uncompressed", name);
    }
    for (size_t i = 0; i < FS_COUNT(lists); i++) {
        json_t *items;
        if (!fs_gltf_items(gltf, gltf->root, lists[i].name, &items))
            return false;
        if (json_array_size(items) > lists[i].max)
            return fs_fail(gltf->error, "%s: it has %zu, and the limit is %zu", lists[i].name,
                           json_array_size(items), lists[i].max);
        for (size_t at = 0; at < json_array_size(items); at++)
            if (!json_is_object(json_array_get(items, at)))
                return fs_fail(gltf->error, "%s[%zu]: expected an object", lists[i].name, at);
    }
    return true;
}

static bool decode_data_uri(fs_gltf *gltf, const char *uri, fs_bytes *bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    static const char mark[] = ";base64,";
    const char *text = strstr(uri, mark);
    if (!text)
        return fs_fail(gltf->error, "expected base64 data");
    text += strlen(mark);
    size_t count = strspn(text, digits);
    if (text[count + strspn(text + count, "=")] != '\0')
        return fs_fail(gltf->error, "its base64 is damaged at character %zu", count + 1);
    uint8_t values[256] = {0};
    for (uint8_t i = 0; digits[i]; i++)
        values[(uint8_t)digits[i]] = i;
    uint8_t *data = fs_arena_alloc(&gltf->scratch, count * 3 / 4);
    *bytes = (fs_bytes){data, 0};
    uint32_t bits = 0;
    for (size_t i = 0; i < count; i++) {
        bits = bits << 6 | values[(uint8_t)text[i]];
        if (i % 4 != 0)
            data[bytes->size++] = (uint8_t)(bits >> (6 - 2 * (i % 4)));
    }
    return true;
}

static bool read_uri(fs_gltf *gltf, const char *uri, size_t *bytes_left, fs_bytes *bytes)
{
    if (strncasecmp(uri, "data:", 5) == 0)
        return decode_data_uri(gltf, uri, bytes);
    const char *path;
    bool ok = fs_model_path_of_uri(uri, gltf->path, &gltf->scratch, &path, gltf->error);
    if (ok)
        fs_file_note_path(gltf->options->noted_paths, path);
    ok = ok && fs_model_file_is_inside(path, gltf->options->folder, gltf->error) &&
         fs_model_file_read(path, bytes_left, &gltf->scratch, bytes, gltf->error);
    return ok || fs_fail_in(gltf->error, "\"%.80s\": ", uri);
}

static bool read_buffer(fs_gltf *gltf, const json_t *buffer, fs_bytes binary, size_t *bytes_left,
                        fs_bytes *bytes)
{
    const char *uri = json_string_value(json_object_get(buffer, "uri"));
    size_t size = 0;
    *bytes = binary;
    if (!fs_gltf_size(gltf, buffer, "byteLength", &size))
        return false;
    if (!uri && !binary.data)
        return fs_fail(gltf->error, "expected a uri, or the binary chunk of a .glb");
    if (uri && !read_uri(gltf, uri, bytes_left, bytes))
        return false;
    if (bytes->size < size)
        return fs_fail(gltf->error, "byteLength says %zu, but there are %zu bytes", size,
                       bytes->size);
    bytes->size = size;
    return true;
}

bool fs_gltf_open(fs_gltf *gltf)
{
    size_t bytes_left = FS_MODEL_BYTES_MAX;
    fs_bytes json;
    fs_bytes binary = {0};
    if (!fs_model_file_read(gltf->path, &bytes_left, &gltf->scratch, &json, gltf->error) ||
        (fs_bytes_start_with(json, "glTF") && !split_glb(json, &json, &binary, gltf->error)) ||
        !parse(gltf, json) || !check_outline(gltf))
        return false;
    const json_t *buffers = fs_gltf_list(gltf, "buffers");
    gltf->buffers = fs_arena_alloc(&gltf->scratch, json_array_size(buffers) * sizeof(fs_bytes));
    for (size_t i = 0; i < json_array_size(buffers); i++)
        if (!read_buffer(gltf, json_array_get(buffers, i), i == 0 ? binary : (fs_bytes){0},
                         &bytes_left, &gltf->buffers[i]))
            return fs_gltf_blame(gltf, "buffers", i);
    return true;
}
