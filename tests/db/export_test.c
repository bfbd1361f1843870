/* An exported pack loads as the same revision, and harms nothing around it. */
#include <sys/stat.h>
#include <unistd.h>

#include "db/packs.h"
#include "disk/file.h"
#include "pack/export.h"
#include "pack/yaml_reader.h"
#include "pack/yaml_writer.h"

static void export_to_out(const fs_pack *pack, bool is_csv)
{
    fs_error error;
    ck_assert_msg(fs_pack_export(&pack->revision->rules, scratch_path("out"), is_csv, &error), "%s",
                  error.message);
}

static void expect_round_trip(const char *source, bool is_csv)
{
    const fs_pack *pack = loaded_pack(source);
    export_to_out(pack, is_csv);
    ck_assert_str_eq(loaded_pack(scratch_path("out"))->revision->hash, pack->revision->hash);
}

static const char *text_in(const char *name)
{
    static fs_buffer text;
    fs_error error;
    text.size = 0;
    ck_assert_msg(fs_file_read(scratch_path(name), &text, &error), "%s", error.message);
    fs_buffer_append(&text, "", 1);
    return (const char *)text.data;
}

static bool exists(const char *name)
{
    return access(scratch_path(name), F_OK) == 0;
}

TEST_EACH(the_built_in_packs_come_back_the_same, i, 4)
{
    expect_round_trip(i / 2 ? "wuxia" : "arena", i % 2);
    ck_assert_int_eq(exists("out/forms.csv"), i % 2);
    ck_assert_int_eq(exists("out/forms.yaml"), !(i % 2));
}

/* As they are written between YAML's double quotes. */
static const char *const awkward[] = {
    "=1+1", "+1",   "-x",   "@SUM(A1)", "'",        "''",       "'a'",     "a'",      " a",
    "a ",   " ",    "a,b",  "a;b",      "\\\"",     "a\\\"b",   "null",    "NULL",    "~",
    "TRUE", "007",  "1e5",  "1,000",    "#fff",     "#REF!",    "# c",     "[a]",     "{}",
    "{a}",  "<<",   "a: b", "*a",       "name",     "Total",    "sep=;",   "extends", "火球",
    "😀",    "\\\\", "mar1", "\\u3000a", "a\\u00a0", "\\ufeffa", "\\uffff", "? a",     "a #b",
};

TEST_EACH(awkward_text_comes_back_as_a_name_a_value_and_an_item, i, 2 * FS_COUNT(awkward))
{
    const char *text = awkward[i / 2];
    char yaml[512];
    snprintf(yaml, sizeof yaml,
             "extends: arena\n"
             "timeline: {unarmed: \"%s\"}\n"
             "actions: {\"%s\": {prefix: \"%s\"}}\n"
             "weapon_sounds: {blade: {hit: [\"%s\", b]}}\n",
             text, text, text, text);
    expect_round_trip(scratch_write("in.yaml", yaml), i % 2);
}

TEST_EACH(empty_rows_items_and_text_come_back, is_csv, 2)
{
    expect_round_trip(scratch_write("in.yaml", "extends: arena\n"
                                               "timeline: {cast_clip: ''}\n"
                                               "actions: {bare: {}}\n"
                                               "skills:\n"
                                               "  a: {sections: [{}, {damage: 1}, {}]}\n"
                                               "  b: {sections: [{effects: [{energy: -5}]}]}\n"
                                               "  c: {}\n"),
                      is_csv);
}

TEST(csv_is_marked_as_utf8_and_holds_no_formula_or_date)
{
    export_to_out(loaded_pack(scratch_write("in.yaml", "extends: arena\n"
                                                       "weapons:\n"
                                                       "  '=a': {type: 1, suffix: 单手剑}\n"
                                                       "  b: {type: 2, suffix: '@b,c'}\n"
                                                       "  c: {type: 3, suffix: 1-2}\n")),
                  true);
    const char *csv = text_in("out/weapons.csv");
    const char *start = "\xef\xbb\xbfname,type,suffix";
    ck_assert_mem_eq(csv, start, strlen(start));
    assert_contains(csv, "\r\n'=a,1,单手剑");
    assert_contains(csv, "\r\nb,2,\"'@b,c\"");
    assert_contains(csv, "\r\nc,3,'1-2");
}

TEST(a_later_export_leaves_no_stale_table_and_keeps_hidden_files)
{
    export_to_out(loaded_pack("wuxia"), true);
    ck_assert(exists("out/skills.csv"));
    scratch_write("out/.git/HEAD", "main");
    expect_round_trip("arena", false);
    ck_assert(!exists("out/skills.csv"));
    ck_assert(exists("out/.git/HEAD"));
}

TEST_EACH(a_folder_with_a_file_of_someone_elses_is_left_as_it_is, i, 3)
{
    static const char *const names[] = {"out/pack.yaml", "out/forms.yaml", "out/skills.csv"};
    if (i == 2)
        export_to_out(loaded_pack("arena"), false);
    scratch_write(names[i], "mine");
    fs_error error;
    ck_assert(!fs_pack_export(loaded_rules("wuxia"), scratch_path("out"), true, &error));
    assert_contains(error.message, "which no export wrote");
    ck_assert_str_eq(text_in(names[i]), "mine");
    ck_assert(!exists("out/forms.csv"));
}

TEST(an_export_that_fails_leaves_the_earlier_one_whole)
{
    const fs_pack *arena = loaded_pack("arena");
    export_to_out(arena, false);
    ck_assert_int_eq(mkdir(scratch_path("out/.skills.csv.new"), 0777), 0);
    fs_error error;
    ck_assert(!fs_pack_export(loaded_rules("wuxia"), scratch_path("out"), true, &error));
    assert_contains(error.message, "out/skills.csv: ");
    ck_assert_str_eq(loaded_pack(scratch_path("out"))->revision->hash, arena->revision->hash);
    ck_assert(!exists("out/.forms.csv.new"));
}

TEST(yaml_quotes_text_that_other_tools_would_take_for_another_type)
{
    static const char yaml[] = "a: ['no', '12', 'null', null, 剑]\n";
    fs_arena arena = {0};
    fs_node document;
    fs_error error;
    ck_assert(fs_yaml_read((fs_bytes){(const uint8_t *)yaml, strlen(yaml)}, "in", &arena, &document,
                           &error));
    FILE *out = fopen(scratch_path("out.yaml"), "w");
    ck_assert(fs_yaml_write(&document, out));
    fclose(out);
    ck_assert_str_eq(text_in("out.yaml"), yaml);
    fs_arena_free(&arena);
}
