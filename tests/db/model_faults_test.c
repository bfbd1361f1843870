/* Models that are cut short, lie, are too large, or reach for other files. */
#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

#include "db/assets.h"

/* Accessors: 0 the box, 1 times, 2 places, 3 NaN places, 4 backward times. 88 bytes in all. */
static small_model *sound_model(void)
{
    small_model *model =
        model_of("{'scenes': [{'nodes': [0]}], 'skins': [{'joints': [1]}],"
                 " 'nodes': [{'mesh': 0, 'skin': 0, 'children': [1]}, {'name': 'HH_Head'}],"
                 " 'extras': {'flipbookEvents': {'Hop': {'0.5': 2}}, 'submeshVisibilityEvents':"
                 "            {'Hop': [{'startFrame': 1, 'showSubmeshList': ['Fan', 7]}]}}}");
    model_box(model, (float[]){0, 0, 0, 1, 1, 1});
    int times = MODEL_FLOATS(model, "SCALAR", 0, 1);
    int places = MODEL_FLOATS(model, "VEC3", 0, 0, 0, 0, 1, 0);
    model_move(model_clip(model, "Hop"), 0, "translation", NULL, times, places);
    MODEL_FLOATS(model, "VEC3", 0, 0, 0, 0, NAN, 0);
    MODEL_FLOATS(model, "SCALAR", 1, 0);
    return model;
}

#define SAMPLER "animations.0.samplers.0"

static const char *const lies[][3] = {
    {"asset.version", "'1.0'", "expected glTF 2"},
    {"extensionsRequired", "['EXT_meshopt_compression']", "export it uncompressed"},
    {"nodes", "{}", "nodes: expected a list"},
    {"nodes.1", "7", "nodes[1]: expected an object"},
    {"buffers.0.byteLength", "89", "buffers[0]: byteLength says 89, but there are 88"},
    {"buffers.0.byteLength", "87", "bufferViews[4]: it ends at byte 88 of a buffer of 87"},
    {"buffers.0.uri", "'data:application/octet-stream;base64,AA*A'", "damaged at character 3"},
    {"bufferViews.0.byteOffset", "-4", "byteOffset: expected a whole number"},
    {"bufferViews.0.byteLength", "1e19", "byteLength: expected a whole number"},
    {"bufferViews.0.byteStride", "8", "byteStride: expected 12 to 252"},
    {"bufferViews.0.byteStride", "16", "accessors[0]: 2 elements from byte 0 do not fit"},
    {"accessors.4.count", "3", "accessors[4]: 3 elements from byte 0 do not fit in a view of 8"},
    {"accessors.4.count", "1073741826", "do not fit"},
    {"accessors.4.count", "0", "count: expected 1 or more"},
    {"accessors.4.byteOffset", "1", "do not fit"},
    {"accessors.4.bufferView", "5", "expected an index into `bufferViews`, which has 5"},
    {"accessors.4.componentType", "5124", "componentType: expected"},
    {"accessors.4.type", "'VEC5'", "type: expected"},
    {"accessors.4.sparse", "{'count': 3, 'indices': {'componentType': 5121}}", "expected 1 to 2"},
    {"accessors.1", "{'componentType': 5126, 'type': 'SCALAR', 'count': 2000000000}",
     "more than the limit of 16777216 numbers"},
    {"accessors.1.max", "[5]", "`max` says 5 s, but the last key is at 1 s"},
    {"meshes.0.primitives.0.attributes.POSITION", "3", "accessors[3]: element 1 is NaN"},
    {SAMPLER ".output", "3", "animations[0]: channels[0]: samplers[0]: accessors[3]: element 1"},
    {SAMPLER ".input", "4", "key times go backwards"},
    {SAMPLER ".input", "2", "input: expected elements of 1 numbers"},
    {SAMPLER ".interpolation", "'CUBICSPLINE'", "expected 6 elements for 2 keys; it has 2"},
    {SAMPLER ".interpolation", "'EASE'", "expected LINEAR, STEP or CUBICSPLINE"},
    {"animations.0.channels.0.sampler", "1", "expected an index into `samplers`"},
    {"animations.0.channels.0.target.node", "2", "expected an index into `nodes`"},
    {"nodes.1.children", "[0]", "form a cycle"},
    {"nodes.1.children", "[1]", "nodes[1] has a parent already"},
    {"nodes.0.mesh", "0.5", "mesh: expected an index"},
    {"nodes.0.scale", "[1, 1]", "scale: expected a list of 3 numbers"},
    {"nodes.0.scale", "[1, 1001, 1]", "the limit is 1000000"},
    {"nodes.0.rotation", "[1e200, 0, 0, 0]", "not a finite number"},
    {"skins.0.joints", "[]", "skins[0]: joints: expected an index"},
    {"scene", "1", "scene: expected an index"},
};

TEST_EACH(a_lie_is_refused_by_name, i, FS_COUNT(lies))
{
    small_model *model = sound_model();
    asset_of(model);
    model_set(model, lies[i][0], lies[i][1]);
    assert_contains(asset_refusal(model_write_glb(model, "a.glb")), lies[i][2]);
}

static const char *const other_files[][2] = {
    {"", "its JSON fails"},
    {"[]", "expected glTF 2"},
    {"{\"asset\": 1,\n\"asset\": 2}", "on line 2: duplicate object key"},
    {"{\"nodes\": [{\"scale\": [NaN, 1, 1]}]}", "its JSON fails on line 1"},
    {"{\"asset\": {\"version\": \"2.0\"}, \"buffers\": [{}]}", "expected a uri"},
    {"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"},
    {"glTF\1\1\1\1....", "this is version 16843009"},
};

TEST_EACH(what_is_no_model_is_refused, i, FS_COUNT(other_files))
{
    assert_contains(asset_refusal(scratch_write("a.glb", other_files[i][0])), other_files[i][1]);
}

TEST(a_glb_cut_anywhere_is_refused_even_if_its_header_agrees)
{
    fs_buffer glb = model_glb(sound_model());
    assert_contains(asset_refusal(scratch_write_bytes("a.glb", glb.data, glb.size - 1)),
                    "it is cut short");
    for (size_t size = glb.size; size-- > 0;) {
        glb.data[8] = (uint8_t)size;
        glb.data[9] = (uint8_t)(size >> 8);
        asset_refusal(scratch_write_bytes("a.glb", glb.data, size));
    }
    fs_buffer_free(&glb);
}

TEST(a_damaged_glb_is_refused_or_gives_measures_in_range)
{
    fs_buffer glb = model_glb(sound_model());
    uint8_t damaged[4096];
    uint64_t state = 20240229;
    int accepted = 0;
    for (int round = 0; round < 3000; round++) {
        memcpy(damaged, glb.data, glb.size);
        for (int left = 1 + round % 3; left > 0;) {
            state = state * 6364136223846793005U + 1442695040888963407U;
            uint8_t *byte = &damaged[(state >> 33) % glb.size];
            /* Most rounds keep the JSON well formed, so as to reach what lies behind it. */
            bool is_free = round % 4 == 0 || byte >= damaged + glb.size - 88;
            if (!is_free && (*byte < '0' || *byte > '9'))
                continue;
            *byte = (uint8_t)(is_free ? state >> 24 : '0' + (state >> 24) % 10);
            left--;
        }
        fs_error error;
        const fs_asset *asset = try_asset(scratch_write_bytes("a.glb", damaged, glb.size), &error);
        accepted += asset != NULL;
        if (asset && asset->clip_count > 0)
            ck_assert(asset->clips[0].length_ms >= 0 && asset->clips[0].length_ms <= 3600000 &&
                      asset->min_mm[1] <= asset->max_mm[1] && asset->max_mm[1] <= 1000000);
    }
    ck_assert(accepted > 300 && accepted < 2700);
    fs_buffer_free(&glb);
}

TEST(a_buffer_never_comes_from_outside_the_folder)
{
    small_model *model = sound_model();
    const char *outside = scratch_write_bytes("inner.bin", model->bytes, model->size);
    scratch_write_bytes("inner/keys.bin", model->bytes, model->size);
    ck_assert_int_eq(symlink(outside, scratch_path("inner/away.bin")), 0);
    ck_assert_int_eq(symlink("..", scratch_path("inner/up")), 0);
    ck_assert_int_eq(symlink("keys.bin", scratch_path("inner/near.bin")), 0);
    ck_assert_int_eq(mkfifo(scratch_path("inner/pipe.bin"), 0600), 0);
    const char *const refusals[][2] = {
        {"../inner.bin", "leads outside"},
        {"%2e%2e%2finner.bin", "leads outside"},
        {"away.bin", "leads outside"},
        {"up/inner.bin", "leads outside"},
        {scratch_path("inner/keys.bin"), "never a URL or an absolute path"},
        {"file:keys.bin", "never a URL"},
        {"https://models.invalid/keys.bin", "never a URL"},
        {"keys.bin%00.png", "relative path"},
        {"pipe.bin", "expected a plain file"},
        {"lost.bin", "buffers[0]: \"lost.bin\": No such file"},
    };
    for (size_t i = 0; i < FS_COUNT(refusals); i++)
        assert_contains(asset_refusal(model_write_gltf(model, "inner/a.gltf", refusals[i][0])),
                        refusals[i][1]);
    asset_at(model_write_gltf(model, "inner/a.gltf", "near.bin"));
}

TEST(a_model_and_its_buffers_share_one_limit_of_size)
{
    ck_assert_int_eq(truncate(scratch_write("keys.bin", ""), 64 << 20), 0);
    assert_contains(asset_refusal(model_write_gltf(sound_model(), "a.gltf", "keys.bin")),
                    "limit of 64 MiB");
}

TEST(json_is_counted_before_it_is_parsed)
{
    fs_buffer text = {0};
    memset(fs_buffer_extend(&text, 2000001), '[', 2000001);
    assert_contains(asset_refusal(scratch_write_bytes("a.gltf", text.data, text.size)),
                    "limit of 2000000 values");
    assert_contains(asset_refusal(scratch_write_bytes("a.gltf", text.data, 100000)), "depth");
    fs_buffer_free(&text);
}

static small_model *chain_of(int count)
{
    small_model *model = model_of("{}");
    for (int i = 1; i < count; i++)
        model_add(model, "nodes", "{'children': [%d], 'translation': [0, 1, 0]}", i);
    model_add(model, "nodes", "{'name': 'HH_Head'}");
    return model;
}

TEST(nodes_may_be_256_deep)
{
    ck_assert_int_eq(asset_of(chain_of(256))->head_hook.height_mm, 255000);
    assert_contains(asset_refusal(model_write_glb(chain_of(257), "a.glb")), "more than 256 deep");
}

TEST(the_work_of_baking_is_bounded)
{
    /* Each clip takes 2001 * 256 poses, so the eighth passes four million. */
    small_model *model = chain_of(256);
    for (int i = 0; i < 9; i++)
        model_still_clip(model, NULL, 20);
    assert_contains(asset_refusal(model_write_glb(model, "a.glb")),
                    "animations[7]: height curves would take more");
}

TEST(clips_are_limited_in_length_and_number_and_warnings_too)
{
    small_model *model = chain_of(1);
    for (int i = 0; i < 1024; i++)
        model_clip(model, NULL);
    const fs_asset *asset = asset_of(model);
    ck_assert_uint_eq(asset->warning_count, 65);
    assert_contains(asset->warnings[64], "left out");
    model_still_clip(model, "Long", 3601);
    assert_contains(asset_refusal(model_write_glb(model, "a.glb")), "the limit is 1024");
    json_array_remove(json_object_get(model->json, "animations"), 0);
    assert_contains(asset_refusal(model_write_glb(model, "a.glb")), "it lasts 3601 s");
}
