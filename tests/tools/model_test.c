/* formshift model inspect */
#include "support/program.h"
#include "support/small_model.h"

static small_model *fox(void)
{
    small_model *model = model_of(
        "{'nodes': [{'mesh': 0, 'children': [1]}, {'name': 'Skull', 'translation': [0, 1, 0]}],"
        " 'skins': [{'joints': [1]}], 'extras': {'flipbookEvents': {'Hop': {'0.25': 5}}}}");
    model_box(model, (float[]){-1, 0, -3, 1, 2, 3});
    model_move(model_clip(model, "Hop"), 0, "translation", NULL,
               MODEL_FLOATS(model, "SCALAR", 0, 0.5F),
               MODEL_FLOATS(model, "VEC3", 0, 0, 0, 0, 3, 0));
    model_still_clip(model, NULL, 2);
    return model;
}

TEST(it_prints_clips_hooks_bounds_and_tracks)
{
    model_write_glb(fox(), "fox.glb");
    program *run = program_exited(program_run("model inspect fox.glb"), 0);
    ck_assert_str_eq(run->out, "clips:\n"
                               "     500 ms  Hop; height 1000 to 4000 mm; flipbook keys: 1\n"
                               "    2000 ms  clip_1\n"
                               "hooks: none\n"
                               "top bone: Skull, at 1000 mm\n"
                               "heights follow: Skull\n"
                               "bounds: x -1000 to 1000, y 0 to 2000, z -3000 to 3000 mm\n");
    assert_contains(run->err, "warning: fox.glb: clip 1 has no name");
}

TEST(json_is_one_object_with_each_clip_under_its_own_name)
{
    model_write_gltf(fox(), "fox.gltf", NULL);
    json_t *lines =
        program_json(program_run("model inspect fox.gltf --json --hook Skull --mm-per-unit 10"));
    json_t *clips = json_object_get(
        only_like(lines, "{'hooks': [{'name': 'Skull', 'height_mm': 10}]}"), "clips");
    ck_assert_uint_eq(json_array_size(lines), 1);
    ck_assert_str_eq(objects_column(clips, "length_ms"), "500 2000");
    only_like(clips, "{'name': 'Hop', 'flipbook': {'times': [0.25], 'values': [5]}}");
    only_like(clips, "{'name': '', 'key': 'clip_1'}");
}

TEST(a_hook_that_is_not_there_gets_a_warning)
{
    model_write_glb(fox(), "fox.glb");
    assert_contains(program_exited(program_run("model inspect fox.glb --hook Head"), 0)->err,
                    "no node is called \"Head\"");
}

TEST(a_buffer_must_be_in_the_files_own_folder)
{
    small_model *model = fox();
    scratch_write_bytes("fox.bin", model->bytes, model->size);
    model_write_gltf(model, "fox.gltf", "fox.bin");
    program_exited(program_run("model inspect fox.gltf"), 0);
    model_write_gltf(model, "models/fox.gltf", "../fox.bin");
    assert_refused(program_run("model inspect models/fox.gltf"), "it leads outside models/");
    assert_refused(program_run("model inspect lost.glb --json"), "lost.glb: No such file");
}

TEST(config_check_reports_every_models_errors_and_warnings)
{
    scratch_write("game/pack.yaml", "extends: arena\n");
    scratch_write("game/models/bat.glb", "glTF");
    scratch_write("game/models/cat.gltf", "{}");
    model_write_glb(fox(), "game/models/fox.glb");
    const char *report = program_exited(program_run("config check game"), 1)->out;
    assert_contains(report, "game/models/bat.glb: error: it is cut short");
    assert_contains(report, "game/models/cat.gltf: error: asset.version");
    assert_contains(report, "game/models/fox.glb: warning: clip 1 has no name");
}
