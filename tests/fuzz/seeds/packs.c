#include <dirent.h>
#include <stdlib.h>

#include "data/unbind.h"
#include "disk/file.h"
#include "disk/path.h"
#include "fuzz/seeds/seeds.h"
#include "pack/export.h"
#include "pack/load.h"
#include "sim/random_pack.h"
#include "support/scratch.h"
#include "support/small_model.h"

#define NEXT_FILE FUZZ_PART_MARK
#define SMALL_PACK                                                                                 \
    "pack.yaml\nforms: {human: {attack: {shape: rect}}}\n"                                         \
    "maps: {arena: {bounds: {min_x: -9, min_z: -9, max_x: 9, max_z: 9}}}\n"

static void begin_file(fs_buffer *input, const char *name)
{
    fuzz_begin_part(input);
    fs_buffer_print(input, "%s\n", name);
}

/* All of it, and each table alone, which is quicker to read but has errors. */
static void save_export(const fs_rules *rules, bool is_csv)
{
    const char *folder = scratch_path("export");
    fs_error error;
    ck_assert_msg(fs_pack_export(rules, folder, is_csv, &error), "%s", error.message);
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, alphasort);
    fs_arena arena = {0};
    fs_buffer whole = {0};
    for (int i = 0; i < count; i++) {
        fs_buffer file = {0};
        begin_file(&file, entries[i]->d_name);
        if (fs_file_read(fs_file_path_in(&arena, folder, entries[i]->d_name), &file, &error)) {
            fuzz_begin_part(&whole);
            fs_buffer_append(&whole, file.data, file.size);
            seed_save_bytes("packs", fs_buffer_bytes(&file));
        }
        fs_buffer_free(&file);
        free(entries[i]);
    }
    free(entries);
    fs_arena_free(&arena);
    seed_save("packs", &whole);
}

TEST(exports)
{
    fs_pack pack;
    fs_error error;
    ck_assert_msg(fs_pack_load("arena", &pack, &error), "%s", error.message);
    save_export(&pack.revision->rules, true);
    fs_revision_destroy(pack.revision);
    fs_revision *random = random_pack((pack_recipe){.seed = 1, .looks_seed = 1, .tick_hz = 60});
    save_export(&random->rules, true);
    save_export(&random->rules, false);
    fs_revision_destroy(random);
}

TEST(written_by_hand)
{
    static const char *const paths[] = {"db/packs/arena.yaml", "db/packs/wuxia.yaml",
                                        "tests/scenarios/pit.yaml", "tests/scenarios/corners.yaml",
                                        "tests/scenarios/duel/pack.yaml"};
    for (size_t i = 0; i < FS_COUNT(paths); i++) {
        fs_buffer input = {0};
        begin_file(&input, "pack.yaml");
        seed_append_source(&input, paths[i]);
        seed_save("packs", &input);
    }
}

static const char *const small_packs[] = {
    SMALL_PACK,
    SMALL_PACK "statuses:\n  slow: &slow {duration_ms: 0x10}\n  chill:\n    <<: *slow\n",
    SMALL_PACK
    "sounds:\n  ? 'a b'\n  : {path: !!str \"x\\u00e9.wav\"}\n  c:\n    path: >-\n      y\n",
    SMALL_PACK NEXT_FILE "more.json\n{\"statuses\": {\"slow\": {\"duration_ms\": 500.0}}}",
    SMALL_PACK NEXT_FILE "sound.txt\n1\tsfx\\hit.wav\r\n2\t\"sfx/a b.wav\"\r\n",
    SMALL_PACK NEXT_FILE "sounds.csv\nname,path,# note\r\nhit,\"a,\"\"b\"\"\",x\r\n'=c,'-d,\r\n",
    SMALL_PACK NEXT_FILE "statuses.csv\nsep=;\nname;duration_ms\nslow;1.500,0\nchill;1,5E+03\n",
    SMALL_PACK NEXT_FILE "statuses.tsv\n\xef\xbb\xbfName\tDuration ms\nslow\t1 500\n",
    SMALL_PACK NEXT_FILE "sounds.csv\nname,path\ncaf\xe9,\x93x\x94\n",
    SMALL_PACK NEXT_FILE "sounds.csv\nname,path\n\xd2\xb9\xd2\xe1,\xc9\xf9\xd2\xf4.wav\n",
    "pack.yaml\nextends: base\nstatuses: {slow: null}\n" NEXT_FILE "base/" SMALL_PACK
    "statuses: {slow: {duration_ms: 1}}\n",
};

TEST(small)
{
    for (size_t i = 0; i < FS_COUNT(small_packs); i++)
        seed_save_text("packs", small_packs[i]);
    for (int is_big_endian = 0; is_big_endian < 2; is_big_endian++) {
        fs_buffer input = {0};
        fs_buffer_print(&input, SMALL_PACK);
        begin_file(&input, is_big_endian ? "sounds.yaml" : "sounds.tsv");
        seed_append_utf16(&input, is_big_endian ? "sounds: {a: {path: b}}" : "name\tpath\na\tb\n",
                          is_big_endian);
        seed_save("packs", &input);
    }
}

TEST(with_a_model)
{
    small_model *model = model_of("{'nodes': [{'name': 'HH_Head'}]}");
    model_still_clip(model, "Idle", 1);
    fs_buffer glb = model_glb(model);
    fs_buffer input = {0};
    fs_buffer_print(&input, SMALL_PACK "models: {fox: {mm_per_unit: 10}}\n");
    begin_file(&input, "models/fox.glb");
    fs_buffer_append(&input, glb.data, glb.size);
    fs_buffer_free(&glb);
    seed_save("packs", &input);
}

TEST(vocabulary)
{
    const dictionary words = {.target = "packs"};
    dictionary_add_layout(words, fs_rules_layout());
    dictionary_add(words, "extends arena null true ~ &a *a <<: !!str --- .csv .tsv .json sep=");
}
