/* A pack's models/ folder. */
#include <unistd.h>

#include "db/packs.h"
#include "support/small_model.h"

static small_model *fox(float hop_s)
{
    small_model *model = model_of(
        "{'nodes': [{'mesh': 0, 'children': [1, 2]}, {'name': 'HH_Head', 'translation': [0, 1, 0]},"
        "           {'name': 'Ear', 'translation': [0, 2, 0]}], 'skins': [{'joints': [2]}],"
        " 'extras': {'flipbookEvents': {'Hop': {'0.25': 5}}, 'submeshVisibilityEvents':"
        "   {'Hop': [{'startFrame': 3, 'showSubmeshList': ['Fan'], 'hideSubmeshList': "
        "['Hat']}]}}}");
    model_box(model, (float[]){-1, -2, -3, 4, 5, 6});
    model_move(model_clip(model, "Hop"), 0, "translation", NULL,
               MODEL_FLOATS(model, "SCALAR", 0, hop_s),
               MODEL_FLOATS(model, "VEC3", 0, 0, 0, 0, 3, 0));
    return model;
}

static const char *game_with_fox(const char *yaml)
{
    scratch_write("game/pack.yaml", yaml);
    model_write_glb(fox(0.5F), "game/models/fox.glb");
    return scratch_path("game");
}

static const fs_model *fox_in(const char *pack)
{
    const fs_model *model = FS_FIND(loaded_rules(pack)->models, fs_text_of("fox"));
    ck_assert_ptr_nonnull(model);
    return model;
}

TEST(a_file_becomes_a_row_that_the_pack_may_refer_to)
{
    scratch_write("game/models/notes.txt", "not a model");
    scratch_write("game/models/._fox.glb", "nor is this");
    const fs_model *model = fox_in(game_with_fox("extends: arena\nmatter: {pelt: {model: fox}}\n"));
    ck_assert(fs_text_is(model->path, "models/fox.glb"));
    const fs_mesh_bounds bounds = {-1000, -2000, -3000, 4000, 5000, 6000};
    ck_assert(memcmp(&model->bounds, &bounds, sizeof bounds) == 0);
    ck_assert(fs_text_is(model->hooks.items[0].name, "HH_Head"));
    ck_assert_int_eq(model->top_bone.height_mm, 2000);
    const fs_model_clip *hop = model->clips.items;
    ck_assert(fs_text_is(hop->name, "Hop"));
    ck_assert_int_eq(hop->length_ms, 500);
    ck_assert_int_eq(hop->heights.items[1].at_ms, 500);
    ck_assert_int_eq(hop->heights.items[1].height_mm, 4000);
    ck_assert_int_eq(hop->flipbook.times.items[0].time, 2500);
    ck_assert_int_eq(hop->flipbook.values.items[0].frame, 5);
    ck_assert_int_eq(hop->visibility.items[0].start_frame, 3);
    ck_assert(fs_text_is(hop->visibility.items[0].show.items[0].name, "Fan"));
    ck_assert(fs_text_is(hop->visibility.items[0].hide.items[0].name, "Hat"));
}

TEST(the_packs_own_row_overrides_the_file_field_by_field)
{
    const fs_model *model = fox_in(
        game_with_fox("extends: arena\nmodels: {fox: {path: Fox.prefab, bounds: {max_y: 7}}}\n"));
    ck_assert(fs_text_is(model->path, "Fox.prefab"));
    ck_assert_int_eq(model->bounds.max_y, 7);
    ck_assert_int_eq(model->bounds.max_x, 4000);
}

TEST(a_row_that_misses_its_file_by_case_is_refused)
{
    assert_contains(refusal_of(game_with_fox("extends: arena\nmodels: {Fox: {path: a}}\n")),
                    "pack.yaml:2: the model \"Fox\" differs only in case from the file's \"fox\"");
}

TEST(an_extending_pack_may_choose_the_unit_and_the_hook_or_drop_the_model)
{
    game_with_fox("extends: arena\n");
    const fs_model *model = fox_in(scratch_write(
        "small.yaml", "extends: game\nmodels: {fox: {mm_per_unit: 10, anchor: {hook: Ear}}}\n"));
    ck_assert_int_eq(model->bounds.max_y, 50);
    ck_assert(fs_text_is(model->hooks.items[1].name, "Ear"));
    ck_assert_int_eq(model->clips.items[0].heights.items[1].height_mm, 50);
    const char *none = scratch_write("none.yaml", "extends: game\nmodels: {fox: null}\n");
    ck_assert_ptr_null(FS_FIND(loaded_rules(none)->models, fs_text_of("fox")));
}

TEST(a_file_replaces_the_measures_and_the_file_of_an_extended_pack)
{
    game_with_fox("extends: arena\n"
                  "models: {fox: {clips: [{name: Old, length_ms: 1}], anchor: {extra_mm: 9}}}\n");
    scratch_write("mod/pack.yaml", "extends: ../game\n");
    model_write_gltf(fox(2), "mod/models/fox.gltf", NULL);
    const fs_model *model = fox_in(scratch_path("mod"));
    ck_assert_int_eq(model->clips.items[0].length_ms, 2000);
    ck_assert_int_eq(model->anchor.extra_mm, 9);
}

TEST(two_files_cannot_be_one_model)
{
    model_write_gltf(fox(2), "game/models/fox.gltf", NULL);
    assert_contains(refusal_of(game_with_fox("extends: arena\n")), "is the model \"fox\" too");
}

TEST(files_may_come_from_anywhere_in_the_pack_and_nowhere_else)
{
    small_model *model = fox(2);
    scratch_write("game/pack.yaml", "extends: arena\n");
    scratch_write_bytes("game/data/fox.bin", model->bytes, model->size);
    model_write_gltf(model, "game/models/fox.gltf", "../data/fox.bin");
    ck_assert_int_eq(fox_in(scratch_path("game"))->clips.items[0].length_ms, 2000);
    ck_assert_int_eq(
        symlink(model_write_glb(model, "wolf.glb"), scratch_path("game/models/wolf.glb")), 0);
    assert_contains(refusal_of(scratch_path("game")), "models/wolf.glb: it leads outside");
}

TEST(the_folder_its_files_and_even_a_missing_buffer_are_noted)
{
    scratch_write("game/pack.yaml", "extends: arena\n");
    model_write_gltf(fox(2), "game/models/fox.gltf", "fox.bin");
    fs_buffer paths = {0};
    fs_pack pack;
    fs_error error;
    ck_assert(!fs_pack_load_noting(scratch_path("game"), &pack, &paths, &error));
    for (size_t i = 0; i < paths.size; i++)
        paths.data[i] = paths.data[i] ? paths.data[i] : '\n';
    fs_buffer_append(&paths, "", 1);
    assert_contains((char *)paths.data, "game/models\n");
    assert_contains((char *)paths.data, "game/models/fox.gltf\n");
    assert_contains((char *)paths.data, "game/models/fox.bin\n");
    fs_buffer_free(&paths);
}
