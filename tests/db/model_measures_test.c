/* Clip lengths, hooks, bounds and height curves. */
#include "db/assets.h"

TEST_EACH(each_container_gives_the_latest_key_to_the_nearest_ms, container, 3)
{
    small_model *model = model_of("{'nodes': [{}]}");
    int still = MODEL_FLOATS(model, "VEC3", 1, 1, 1, 1, 1, 1);
    json_t *walk = model_clip(model, "Walk");
    model_move(walk, 0, "scale", NULL, MODEL_FLOATS(model, "SCALAR", 0.25F, 0.4166667F), still);
    model_move(walk, 0, "weights", NULL, MODEL_FLOATS(model, "SCALAR", 0.5F, 0.7083333F), still);
    model_move(walk, 0, "translation", NULL, MODEL_FLOATS(model, "SCALAR", 0, 0.1F), still);
    model_still_clip(model, "Sit", 0.4166667F);
    scratch_write_bytes("data/my keys.bin", model->bytes, model->size);
    const char *uri = container == 1 ? "data/my%20keys.bin" : NULL;
    const fs_asset *asset =
        container ? asset_at(model_write_gltf(model, "a.gltf", uri)) : asset_of(model);
    ck_assert_uint_eq(asset->clip_count, 2);
    ck_assert_str_eq(asset->clips[0].name, "Walk");
    ck_assert_int_eq(asset->clips[0].length_ms, 708);
    ck_assert_int_eq(asset->clips[1].length_ms, 417);
    ck_assert_uint_eq(asset->warning_count, 0);
}

TEST(odd_clips_are_kept_under_names_of_their_own)
{
    small_model *model = model_of("{'nodes': [{}]}");
    const char *names[] = {NULL, "Run", "Run", "clip_0", "a\033b", "Pose"};
    const char *keys[] = {"clip_0_2", "Run", "clip_2", "clip_0", "clip_4", "Pose"};
    for (size_t i = 0; i < FS_COUNT(names); i++)
        model_still_clip(model, names[i], i == 5 ? 0 : 1);
    const fs_asset *asset = asset_of(model);
    for (size_t i = 0; i < FS_COUNT(names); i++)
        ck_assert_str_eq(asset->clips[i].key, keys[i]);
    ck_assert_int_eq(asset->clips[5].length_ms, 0);
    ck_assert_uint_eq(asset->warning_count, 4);
    assert_contains(asset->warnings[0], "clip 0 has no name");
    assert_contains(asset->warnings[1], "the name of an earlier one");
    assert_contains(asset->warnings[2], "\"a?b\"");
    assert_contains(asset->warnings[3], "\"Pose\" has no length");
}

TEST(hooks_and_the_top_bone_are_placed_by_their_parents)
{
    /* A quarter turn about Z takes +X to +Y. */
    const fs_asset *asset = asset_of(model_of(
        "{'nodes': [{'translation': [0, 1, 0], 'scale': [2, 1, 1], 'children': [1, 2, 3, 4],"
        "            'rotation': [0, 0, 0.70710678, 0.70710678]},"
        "           {'name': 'HH_Head', 'translation': [0.4, 0, 0]},"
        "           {'name': '_hh_hand', 'matrix': [1,0,0,0, 0,1,0,0, 0,0,1,0, -0.1,7,7,1]},"
        "           {'name': 'Ear', 'translation': [0.5, 0, 0]},"
        "           {'name': 'Hat', 'translation': [9, 0, 0]}],"
        " 'skins': [{'joints': [0, 3]}]}"));
    ck_assert_uint_eq(asset->hook_count, 2);
    ck_assert_int_eq(asset->head_hook.height_mm, 1800);
    ck_assert_str_eq(asset->hooks[1].name, "_hh_hand");
    ck_assert_int_eq(asset->hooks[1].height_mm, 800);
    ck_assert_str_eq(asset->top_bone.name, "Ear");
    ck_assert_int_eq(asset->top_bone.height_mm, 2000);
    ck_assert(!asset->has_bounds);
}

static void expect_bounds(small_model *model, const int32_t expected[6])
{
    const fs_asset *asset = asset_of(model);
    ck_assert(asset->has_bounds);
    for (int axis = 0; axis < 3; axis++) {
        ck_assert_int_eq(asset->min_mm[axis], expected[axis]);
        ck_assert_int_eq(asset->max_mm[axis], expected[3 + axis]);
    }
}

TEST(bounds_merge_the_meshes_of_the_opening_scene)
{
    small_model *model = model_of(
        "{'scene': 1, 'scenes': [{'nodes': [2]}, {'nodes': [0]}],"
        " 'nodes': [{'mesh': 0, 'children': [1], 'translation': [0, 0, 1]},"
        "           {'mesh': 0, 'scale': [3, 1, 1], 'rotation': [0, 0, 0.70710678, 0.70710678]},"
        "           {'mesh': 0, 'scale': [50, 50, 50]}]}");
    model_box(model, (float[]){0, 0, 0, 1, 0.5F, 0.25F});
    expect_bounds(model, (int32_t[]){-500, 0, 1000, 1000, 3000, 1250});
}

TEST(a_skinned_mesh_is_placed_by_its_joints_and_not_its_node)
{
    small_model *model = model_of("{'nodes': [{'mesh': 0, 'skin': 0, 'scale': [9, 9, 9]},"
                                  "           {'translation': [0, 3, 0]}],"
                                  " 'skins': [{'joints': [1], 'inverseBindMatrices': 0}]}");
    MODEL_FLOATS(model, "MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1);
    model_box(model, (float[]){0, 0, 0, 1, 1, 1});
    expect_bounds(model, (int32_t[]){0, 2000, 0, 1000, 3000, 1000});
}

/* Two VEC3s, 8 bytes apart after an offset of 2. Every other byte is 0x7f. */
static const uint8_t strided[] = {0x7f, 0x7f, 0x00, 0x80, 0x33, 0x33, 0x00, 0x00,
                                  0x7f, 0x7f, 0xff, 0x7f, 0xff, 0x00, 0x00, 0x00};

static const struct {
    const char *fields;
    int32_t bounds[6];
} encodings[] = {
    /* 0x3333 is 0.4 of 32767 and 0.2 of 65535; 0x33 is 51, and 51 / 127 is 0.402. */
    {"'componentType': 5122, 'normalized': true", {-1000, 8, 0, 1000, 400, 0}},
    {"'componentType': 5123, 'normalized': true", {500, 4, 0, 500, 200, 0}},
    {"'componentType': 5120, 'normalized': true", {-8, -1000, -8, 0, 1000, 402}},
    {"'componentType': 5121, 'normalized': true", {0, 498, 200, 1000, 502, 1000}},
    {"'componentType': 5120", {-1000, -128000, -1000, 0, 127000, 51000}},
};

TEST_EACH(integers_are_read_across_a_stride, i, FS_COUNT(encodings))
{
    small_model *model =
        model_of("{'nodes': [{'mesh': 0}],"
                 " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}]}");
    model_view(model, strided, sizeof strided);
    model_set(model, "bufferViews.0.byteStride", "8");
    model_add(model, "accessors",
              "{'bufferView': 0, 'byteOffset': 2, 'type': 'VEC3', 'count': 2, %s}",
              encodings[i].fields);
    expect_bounds(model, encodings[i].bounds);
}

TEST(sparse_elements_replace_stored_ones_or_zeros)
{
    small_model *model = model_of("{'nodes': [{'mesh': 0}]}");
    model_box(model, (float[]){1, 1, 1, 9, 9, 9});
    MODEL_FLOATS(model, "VEC3", 2, 3, 4);
    model_view(model, "\1\0", 2);
    model_set(model, "accessors.0.sparse",
              "{'count': 1, 'indices': {'bufferView': 2, 'componentType': 5123},"
              " 'values': {'bufferView': 1}}");
    expect_bounds(model, (int32_t[]){1000, 1000, 1000, 2000, 3000, 4000});
    model_set(model, "accessors.0.bufferView", NULL);
    expect_bounds(model, (int32_t[]){0, 0, 0, 2000, 3000, 4000});
    model_set(model, "accessors.0.count", "1");
    assert_contains(asset_refusal(model_write_glb(model, "a.glb")), "replaces element 1 of 1");
}

TEST(stated_bounds_count_only_where_the_vertices_are_out_of_sight)
{
    small_model *model = model_of("{'nodes': [{'mesh': 0}]}");
    model_box(model, (float[]){0, 0, 0, 1, 1, 1});
    model_set(model, "accessors.0.min", "[-1, -2, -3]");
    model_set(model, "accessors.0.max", "[4, 5, 6]");
    expect_bounds(model, (int32_t[]){0, 0, 0, 1000, 1000, 1000});
    model_set(model, "accessors.0.bufferView", NULL);
    expect_bounds(model, (int32_t[]){-1000, -2000, -3000, 4000, 5000, 6000});
}

/* The head is 1 m above a root, and the top bone 2 m above a root of its own. */
static small_model *figure(void)
{
    return model_of("{'nodes': [{'children': [1]}, {'name': 'HH_Head', 'translation': [0, 1, 0]},"
                    "           {'children': [3]}, {'name': 'Top', 'translation': [0, 2, 0]}],"
                    " 'skins': [{'joints': [2, 3]}]}");
}

static const char *curve_of(small_model *model)
{
    static fs_buffer text;
    const fs_asset_clip *clip = asset_of(model)->clips;
    text.size = 0;
    fs_buffer_print(&text, "%s", "");
    for (size_t i = 0; i < clip->height_count; i++)
        fs_buffer_print(&text, "%s%d:%d", i ? " " : "", clip->heights[i].at_ms,
                        clip->heights[i].height_mm);
    return (const char *)text.data;
}

/* A curve may be 10 mm off, and its points are rounded. */
static void expect_height(const fs_asset_clip *clip, int32_t at_ms, int32_t expected_mm)
{
    const fs_asset_height *to = &clip->heights[1];
    while (to->at_ms < at_ms)
        to++;
    double part = (double)(at_ms - to[-1].at_ms) / (to->at_ms - to[-1].at_ms);
    ck_assert_double_eq_tol(to[-1].height_mm + part * (to->height_mm - to[-1].height_mm),
                            expected_mm, 11);
}

static small_model *hopping(int node, const char *interpolation)
{
    small_model *model = figure();
    int times = MODEL_FLOATS(model, "SCALAR", 0.2F, 0.5F, 1.005F);
    int places = MODEL_FLOATS(model, "VEC3", 0, 0, 0, 0, 1.5F, 0, 0, 0.5F, 0);
    model_move(model_clip(model, "Hop"), node, "translation", interpolation, times, places);
    return model;
}

TEST(a_linear_curve_keeps_only_its_corners)
{
    ck_assert_str_eq(curve_of(hopping(0, NULL)), "0:1000 200:1000 500:2500 1005:1500");
}

TEST(a_step_holds_until_the_next_key)
{
    ck_assert_str_eq(curve_of(hopping(0, "STEP")), "0:1000 490:1000 500:2500 1000:2500 1005:1500");
}

TEST(the_top_bone_is_followed_only_without_a_head_hook)
{
    small_model *model = hopping(2, "LINEAR");
    ck_assert_str_eq(curve_of(model), "");
    model_set(model, "nodes.1.name", "'Neck'");
    ck_assert_str_eq(curve_of(model), "0:2000 200:2000 500:3500 1005:2500");
}

TEST(a_still_pose_has_one_height_or_none_if_that_is_the_rest_height)
{
    small_model *model = figure();
    model_still_clip(model, "Pose", 0);
    ck_assert_str_eq(curve_of(model), "");
    model_move(model_clip(model, "Tall"), 0, "scale", NULL, 0,
               MODEL_FLOATS(model, "VEC3", 1, 3, 1));
    json_array_remove(json_object_get(model->json, "animations"), 0);
    ck_assert_str_eq(curve_of(model), "0:3000");
}

TEST(a_spline_uses_the_tangents_between_its_keys_scaled_by_their_distance)
{
    small_model *model = figure();
    int times = MODEL_FLOATS(model, "SCALAR", 0, 2);
    int keys = MODEL_FLOATS(model, "VEC3", 0, 77, 0, 0, 0, 0, 0, 4, 0, /* in, value, out */
                            0, -2, 0, 0, 1, 0, 0, 77, 0);
    model_move(model_clip(model, "Leap"), 0, "translation", "CUBICSPLINE", times, keys);
    const fs_asset_clip *clip = asset_of(model)->clips;
    /* Half way: 2 * 4/8 + 1/2 + 2 * 2/8 = 2. A quarter: 2 * 4 * 9/64 + 10/64 + 2 * 2 * 3/64. */
    expect_height(clip, 1000, 3000);
    expect_height(clip, 500, 2469);
    expect_height(clip, 2000, 2000);
}

TEST_EACH(a_rotation_takes_the_short_way_at_an_even_speed, is_negated, 2)
{
    small_model *model = figure();
    float sign = is_negated ? -1 : 1;
    int times = MODEL_FLOATS(model, "SCALAR", 0, 1.2F);
    int turns = MODEL_FLOATS(model, "VEC4", 0, 0, 0, 1, sign * 0.8660254F, 0, 0, sign * 0.5F);
    model_move(model_clip(model, "Bow"), 0, "rotation", NULL, times, turns);
    const fs_asset_clip *clip = asset_of(model)->clips;
    /* The cosines of 30, 60, 90 and 120 degrees. */
    expect_height(clip, 300, 866);
    expect_height(clip, 600, 500);
    expect_height(clip, 900, 0);
    expect_height(clip, 1200, -500);
}

TEST(a_long_and_busy_clip_still_has_a_small_curve)
{
    small_model *model = figure();
    float times[100];
    float places[300] = {0};
    for (int i = 0; i < 100; i++) {
        times[i] = 36.0F * (float)(i + 1);
        places[3 * i + 1] = (float)(i % 2);
    }
    model_move(model_clip(model, "Bob"), 0, "translation", NULL,
               model_floats(model, "SCALAR", times, 100), model_floats(model, "VEC3", places, 300));
    const fs_asset_clip *clip = asset_of(model)->clips;
    ck_assert_uint_eq(clip->height_count, 32);
    ck_assert_int_eq(clip->heights[31].at_ms, 3600000);
    ck_assert_int_eq(clip->heights[31].height_mm, 2000);
}
