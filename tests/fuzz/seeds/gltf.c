#include <stdlib.h>

#include "disk/file.h"
#include "fuzz/seeds/seeds.h"
#include "support/small_model.h"

/* As JSON and a buffer, and as each kind of file. */
static void save_model(small_model *model)
{
    char *json = json_dumps(model->json, JSON_COMPACT);
    fs_buffer input = {0};
    fs_buffer_print(&input, "%s" FUZZ_PART_MARK, json);
    fs_buffer_append(&input, model->bytes, model->size);
    seed_save("gltf", &input);
    free(json);

    input = model_glb(model);
    seed_save("gltf", &input);
    const char *const uris[] = {NULL, "model%2ebin"};
    for (size_t i = 0; i < FS_COUNT(uris); i++) {
        fs_error error;
        ck_assert(fs_file_read(model_write_gltf(model, "a.gltf", uris[i]), &input, &error));
        fuzz_begin_part(&input);
        fs_buffer_append(&input, model->bytes, uris[i] ? model->size : 0);
        seed_save("gltf", &input);
    }
}

TEST(a_skeleton_that_moves)
{
    small_model *model = model_of(
        "{'scene': 0, 'scenes': [{'nodes': [0]}], 'skins': [{'joints': [1, 2]}], 'nodes': ["
        "{'mesh': 0, 'skin': 0, 'children': [1], 'matrix': [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,1,0,1]},"
        "{'name': 'Spine', 'children': [2], 'rotation': [0, 0, 0, 1], 'scale': [1, 2, 1]},"
        "{'name': 'HH_Head', 'translation': [0, 1.5, 0]}]}");
    model_box(model, (float[]){-1, 0, -1, 1, 2, 1});
    int times = MODEL_FLOATS(model, "SCALAR", 0, 1);
    json_t *clip = model_clip(model, "Hop");
    model_move(clip, 1, "rotation", "LINEAR", times,
               MODEL_FLOATS(model, "VEC4", 0, 0, 0, 1, 1, 0, 0, 0));
    model_move(clip, 1, "scale", "STEP", times, MODEL_FLOATS(model, "VEC3", 1, 1, 1, 2, 2, 2));
    model_move(model_clip(model, NULL), 2, "translation", "CUBICSPLINE", times,
               MODEL_FLOATS(model, "VEC3", 0, 0, 0, 0, 1, 0, 0, 3, 0, 0, 1, 0, 0, 2, 0, 0, 0, 0));
    save_model(model);
    model_floats(model, "MAT4", (float[32]){1, [5] = 1, [10] = 1, [15] = 1}, 32);
    model_set(model, "skins.0.inverseBindMatrices", "5");
    save_model(model);
}

TEST(sparse_and_strided_numbers)
{
    small_model *model = model_of("{'nodes': [{'name': 'HH_Head', 'mesh': 0}]}");
    model_box(model, (float[]){0, 0, 0, 1, 1, 1});
    model_set(model, "accessors.0.min", "[0, 0, 0]");
    model_set(model, "accessors.0.max", "[1, 1, 1]");
    model_set(model, "bufferViews.0.byteStride", "12");
    int indices = model_view(model, "\0\1", 2);
    int turns = model_view(model, "\0\0\0\x7f\x7f\0\0\0", 8);
    int values = model_add(model, "accessors",
                           "{'componentType': 5120, 'normalized': true, 'type': 'VEC4', 'count': 2,"
                           " 'sparse': {'count': 2, 'values': {'bufferView': %d, 'byteOffset': 0},"
                           " 'indices': {'bufferView': %d, 'componentType': 5121}}}",
                           turns, indices);
    model_move(model_clip(model, "Turn"), 0, "rotation", NULL, MODEL_FLOATS(model, "SCALAR", 0, 2),
               values);
    save_model(model);
}

TEST(extras)
{
    small_model *model = model_of(
        "{'nodes': [{}], 'materials': [{'name': 'Joke'}], 'extensionsRequired': [], 'extras': {"
        "'flipbookEvents': {'Joke': {'0': 7, '0.5': 2}, '0xf815289c': {'1': 9}},"
        "'submeshVisibilityEvents': {'c21e3446': [{'startFrame': 2.6, 'endFrame': 10,"
        " 'showSubmeshList': ['Fan', 3256759366], 'hideSubmeshList': null}]}}}");
    model_still_clip(model, "Dance", 1);
    model_still_clip(model, "Joke", 2);
    model_still_clip(model, "Joke", 0);
    save_model(model);
}

TEST(vocabulary)
{
    dictionary_add((dictionary){.target = "gltf"},
                   "5120 5121 5122 5123 5125 5126 SCALAR VEC2 VEC3 VEC4 MAT2 MAT3 MAT4 weights "
                   "\"byteOffset\":4, \"byteStride\":16, \"normalized\":true, \"children\":[0], "
                   "\"EXT_meshopt_compression\" \\u001b \\u202e {}, 0,");
}
