/* flipbookEvents and submeshVisibilityEvents. */
#include "db/assets.h"

static small_model *with_extras(const char *path, const char *extras)
{
    small_model *model = model_of("{'nodes': [{}], 'scenes': [{}], 'skins': [{'joints': [0]}],"
                                  " 'materials': [{'name': 'Body'}, {'name': 'Joke'}]}");
    model_still_clip(model, "Dance", 1);
    model_still_clip(model, "Joke", 2);
    model_set(model, path, extras);
    return model;
}

static const char *const owners[] = {
    "nodes.0.extras",      "skins.0.extras", "scenes.0.extras", "materials.0.extras",
    "animations.0.extras", "asset.extras",   "extras"};

TEST_EACH(flipbook_keys_are_put_in_order_of_time, i, FS_COUNT(owners))
{
    const fs_asset *asset = asset_of(with_extras(
        owners[i], "{'flipbookEvents': {'Joke': {'1': 9, '0.33336': 2, '0': 7, '2.5E-1': 5}}}"));
    const fs_asset_frame expected[] = {{0, 7}, {2500, 5}, {3334, 2}, {10000, 9}};
    ck_assert_uint_eq(asset->clips[0].frame_count, 0);
    ck_assert_uint_eq(asset->clips[1].frame_count, 4);
    ck_assert(memcmp(asset->clips[1].frames, expected, sizeof expected) == 0);
}

TEST(an_animation_may_hold_its_own_tracks_which_come_first)
{
    small_model *model = with_extras(
        "animations.1.extras", "{'flipbookEvents': {'0.5': 3},"
                               " 'submeshVisibilityEvents': [{'hideSubmeshList': ['Body']}]}");
    model_set(model, "nodes.0.extras", "{'flipbookEvents': {'Joke': {'0': 9}}}");
    const fs_asset *asset = asset_of(model);
    ck_assert_uint_eq(asset->clips[0].frame_count + asset->clips[0].visibility_count, 0);
    ck_assert_uint_eq(asset->clips[1].frame_count, 1);
    ck_assert_int_eq(asset->clips[1].frames[0].at, 5000);
    ck_assert_int_eq(asset->clips[1].frames[0].frame, 3);
    ck_assert_uint_eq(asset->clips[1].visibility_count, 1);
    ck_assert_str_eq(asset->clips[1].visibility[0].hide.names[0], "Body");
    ck_assert_uint_eq(asset->warning_count, 1);
    assert_contains(asset->warnings[0], "\"Joke\" has a track already");
}

TEST(a_malformed_track_on_an_animation_is_refused)
{
    small_model *model = with_extras("animations.1.extras", "{'flipbookEvents': {'2': 3}}");
    assert_contains(asset_refusal(model_write_glb(model, "a.glb")),
                    "animations[1]: extras.flipbookEvents: expected a time from 0 to 1");
}

TEST(a_flipbook_of_one_material_is_skipped_with_a_warning)
{
    const fs_asset *asset = asset_of(
        with_extras("materials.0.extras", "{'flipbookKeyframes': {'7': {}}, 'flipbookSpeed': 2}"));
    ck_assert_uint_eq(asset->warning_count, 2);
    assert_contains(asset->warnings[0], "flipbookKeyframes is skipped");
    assert_contains(asset->warnings[1], "`flipbook.cycle_frames`");
}

/* 0xc21e3446 is 49694 * 65536 + 13382. */
static const char *const jokes[] = {"JOKE", "c21e3446", "0xC21E3446", "{c21e3446}", "3256759366"};

TEST_EACH(a_clip_may_be_named_by_its_hash, i, FS_COUNT(jokes))
{
    char extras[128];
    snprintf(extras, sizeof extras, "{'flipbookEvents': {'%s': {'0': 3}, 'f815289c': {'0': 4}}}",
             jokes[i]);
    const fs_asset *asset = asset_of(with_extras("extras", extras));
    ck_assert_uint_eq(asset->warning_count, 0);
    ck_assert_int_eq(asset->clips[0].frames[0].frame, 4);
    ck_assert_int_eq(asset->clips[1].frames[0].frame, 3);
}

TEST(unresolved_and_repeated_tracks_are_skipped_with_a_warning)
{
    const fs_asset *asset = asset_of(with_extras(
        "extras",
        "{'flipbookEvents': {'deadbeef': {'0': 1}, 'Joke': {'0': 2}, 'c21e3446': {'0': 3}},"
        " 'submeshVisibilityEvents': {'Taunt': []}}"));
    ck_assert_uint_eq(asset->clips[0].frame_count, 0);
    ck_assert_int_eq(asset->clips[1].frames[0].frame, 2);
    ck_assert_uint_eq(asset->warning_count, 3);
    assert_contains(asset->warnings[0], "\"deadbeef\" is skipped: no clip");
    assert_contains(asset->warnings[1], "\"Joke\" has a track already");
    assert_contains(asset->warnings[2], "submeshVisibilityEvents: \"Taunt\" is skipped");
}

TEST(visibility_lists_submeshes_by_name_or_by_the_hash_of_a_material)
{
    const fs_asset *asset = asset_of(with_extras(
        "extras",
        "{'submeshVisibilityEvents': {'f815289c': ["
        "{'startFrame': 2.6, 'endFrame': 10, 'showSubmeshList': ['Fan', 3256759366, 255]},"
        "{'endFrame': null, 'showSubmeshList': null, 'hideSubmeshList': ['Body']}]}}"));
    const fs_asset_visibility *entries = asset->clips[0].visibility;
    ck_assert_uint_eq(asset->clips[0].visibility_count, 2);
    ck_assert_int_eq(entries[0].start_frame, 3);
    ck_assert_int_eq(entries[0].end_frame, 10);
    ck_assert_uint_eq(entries[0].show.count, 2);
    ck_assert_str_eq(entries[0].show.names[0], "Fan");
    ck_assert_str_eq(entries[0].show.names[1], "Joke");
    ck_assert_int_eq(entries[1].start_frame, 0);
    ck_assert_int_eq(entries[1].end_frame, -1);
    ck_assert_str_eq(entries[1].hide.names[0], "Body");
    assert_contains(asset->warnings[0], "submesh 000000ff is skipped");
}

#define FLIPBOOK(track) "{'flipbookEvents': {'Joke': " track "}}"
#define VISIBILITY(entry) "{'submeshVisibilityEvents': {'Joke': [" entry "]}}"

static const char *const faults[][2] = {
    {"{'flipbookEvents': []}", "nodes[0]: extras.flipbookEvents: expected an object"},
    {FLIPBOOK("[1]"), "extras.flipbookEvents.Joke: expected up to 4096 frames by time"},
    {FLIPBOOK("{'1.5': 1}"), "expected a time from 0 to 1"},
    {FLIPBOOK("{'NaN': 1}"), "got \"NaN\""},
    {FLIPBOOK("{'0': 1.5}"), "0: expected a frame from 0 to 65535"},
    {VISIBILITY("3"), "entry 0: expected an object"},
    {VISIBILITY("{'startFrame': -1}"), "startFrame: expected a number from 0"},
    {VISIBILITY("{'startFrame': 5, 'endFrame': 4}"), "no less than startFrame"},
    {VISIBILITY("{'hideSubmeshList': 'Body'}"), "hideSubmeshList: expected a list"},
    {VISIBILITY("{'hideSubmeshList': ['a,b']}"), "hideSubmeshList[0]: expected a name"},
};

TEST_EACH(a_malformed_track_is_refused, i, FS_COUNT(faults))
{
    small_model *model = with_extras("nodes.0.extras", faults[i][0]);
    assert_contains(asset_refusal(model_write_glb(model, "a.glb")), faults[i][1]);
}
