/* A server runs what its database holds. */
#include "db/database.h"

static const fs_catalog_def no_flags;

static int32_t default_hp(fs_catalog_def def)
{
    return catalog_of(def)->packs[0].revision->rules.player.hp;
}

static fs_catalog_def with_source(const char *source)
{
    static const char *sources[1];
    sources[0] = source;
    return (fs_catalog_def){.sources = sources, .source_count = 1};
}

TEST(a_new_database_is_filled_from_arena_once)
{
    for (int start = 0; start < 2; start++) {
        const fs_catalog *catalog = catalog_of(no_flags);
        ck_assert_uint_eq(catalog->count, 1);
        ck_assert_str_eq(catalog->packs[0].name.text, "arena");
        ck_assert_str_eq(sql("SELECT hash FROM revisions"), loaded_pack("arena")->revision->hash);
    }
}

TEST(the_first_source_is_the_default_and_all_stored_packs_are_offered)
{
    const char *sources[] = {scratch_write("zoo.yaml", "extends: arena\nplayer: {hp: 1}"),
                             scratch_write("duel.yaml", "extends: arena\nplayer: {hp: 2}")};
    ck_assert_int_eq(default_hp((fs_catalog_def){.sources = sources, .source_count = 2}), 1);
    ck_assert_uint_eq(catalog_of(no_flags)->count, 3);
    ck_assert_int_eq(default_hp(no_flags), 100);
    ck_assert_int_eq(default_hp(with_source("duel")), 2);
}

TEST(a_changed_file_becomes_a_new_revision_and_old_matches_still_verify)
{
    const char *path = scratch_write("duel.yaml", "extends: arena\nplayer: {hp: 1}");
    match_store(catalog_of(with_source(path))->packs, "old");
    scratch_write("duel.yaml", "extends: arena\nplayer: {hp: 2}");
    ck_assert_int_eq(default_hp(with_source(path)), 2);
    ck_assert_str_eq(sql("SELECT player_hp FROM settings ORDER BY revision"), "100;1;2");
    expect_stored("old", "match", 20);
}

TEST(rows_edited_with_sql_become_a_new_revision)
{
    match_store(catalog_of(no_flags)->packs, "before");
    sql("UPDATE settings SET player_hp = 250");
    expect_stored("before", "match", 20);

    const fs_catalog *catalog = catalog_of(no_flags);
    ck_assert_uint_eq(catalog->edited_count, 1);
    ck_assert_int_eq(catalog->packs[0].revision->rules.player.hp, 250);
    match_store(catalog->packs, "after");
    ck_assert_str_eq(sql("SELECT player_hp FROM settings ORDER BY revision"), "100;250");
    expect_stored("before", "match", 20);
    expect_stored("after", "match", 20);

    ck_assert_uint_eq(catalog_of(no_flags)->edited_count, 0);
    ck_assert_int_eq(default_hp(with_source("arena")), 250);
}

TEST(an_edit_that_is_undone_returns_to_the_first_revision)
{
    catalog_of(no_flags);
    sql("UPDATE settings SET player_hp = 250");
    catalog_of(no_flags);
    sql("UPDATE settings SET player_hp = 100");
    ck_assert_int_eq(default_hp(no_flags), 100);
    ck_assert_str_eq(sql("SELECT player_hp FROM settings ORDER BY revision"), "100;250");
}

TEST(rows_can_be_added_and_deleted_with_sql)
{
    catalog_of(no_flags);
    sql("INSERT INTO forms (revision, name, attack_shape)"
        " SELECT revision, 'bear', 'circle' FROM packs;"
        "DELETE FROM forms WHERE name = 'mist'");
    const fs_rules *rules = &catalog_of(no_flags)->packs[0].revision->rules;
    ck_assert_int_eq(form_in(rules, "bear")->switch_cost, 20);
    ck_assert_ptr_null(fs_rules_form(rules, fs_text_of("mist")));
}

static const struct {
    const char *edit;
    const char *message;
} bad_edits[] = {
    {"UPDATE forms SET attack_damage = -1 WHERE name = 'wolf'",
     "forms.wolf.attack.damage: expected a whole number"},
    {"UPDATE settings SET player_hp = 1.5", "player.hp: expected a whole number"},
    {"UPDATE settings SET player_hp = 4294967297", "player.hp: expected a whole number"},
    {"UPDATE settings SET player_hp = 'lots'", "player.hp: expected a whole number"},
    {"UPDATE forms SET attack_shape = NULL", "attack.shape: expected one of"},
    {"UPDATE forms SET color = x'ff00'", "color: expected valid UTF-8"},
    {"DELETE FROM forms WHERE name = 'human'", "player.base_form: \"human\" is not in forms"},
    {"UPDATE maps_walls SET max_x = min_x", "maps.arena.walls[0].min_x: expected less"},
    {"UPDATE revisions SET rules_version = 9999", "rules version 9999; this program knows up to"},
    {"DELETE FROM revisions", "lost its revision"},
};

TEST_EACH(a_bad_edit_is_named_with_its_file_and_pack, i, FS_COUNT(bad_edits))
{
    catalog_of(no_flags);
    sql(bad_edits[i].edit);
    const char *message = catalog_refusal(no_flags);
    assert_contains(message, bad_edits[i].message);
    assert_contains(message, database_path());
    assert_contains(message, "pack arena");
}

TEST(importing_a_pack_again_mends_its_rows)
{
    const char *path = scratch_write("duel.yaml", "extends: arena\nplayer: {hp: 7}");
    catalog_of(with_source(path));
    sql("UPDATE settings SET player_hp = -1 WHERE player_hp = 7");
    ck_assert_int_eq(default_hp(with_source(path)), 7);
}

TEST(settings_do_not_outlive_the_catalog_but_its_matches_do)
{
    const char *setting = "player.hp=7";
    const fs_pack *pack =
        catalog_of((fs_catalog_def){.settings = &setting, .setting_count = 1})->packs;
    ck_assert_int_eq(pack->revision->rules.player.hp, 7);
    match_store(pack, "set");
    ck_assert_int_eq(default_hp(no_flags), 100);
    expect_stored("set", "match", 20);
}

static void expect_only_arena(void)
{
    ck_assert_str_eq(sql("SELECT name FROM packs"), "arena");
    ck_assert_str_eq(sql("SELECT count(*) FROM revisions"), "1");
    ck_assert_str_eq(sql("SELECT player_hp FROM settings"), "100");
}

TEST(an_import_is_all_or_nothing)
{
    catalog_of(no_flags);
    const char *sources[] = {scratch_write("good.yaml", "extends: arena\nplayer: {hp: 7}"),
                             scratch_write("bad.yaml", "extends: arena\nplayer: {hp: 0}")};
    fs_catalog_def def = {.sources = sources, .source_count = 2};
    assert_contains(catalog_refusal(def), "bad.yaml:2: player.hp");
    expect_only_arena();

    sources[1] = scratch_write("other/good.yaml", "extends: arena\nplayer: {hp: 8}");
    assert_contains(catalog_refusal(def), "two of the packs are named good");
    expect_only_arena();

    def = with_source(sources[0]);
    def.settings = (const char *[]){"player.hp=0"};
    def.setting_count = 1;
    assert_contains(catalog_refusal(def), "--set: player.hp");
    expect_only_arena();

    sql("CREATE TRIGGER full BEFORE INSERT ON maps BEGIN SELECT raise(FAIL, 'no room'); END");
    assert_contains(catalog_refusal(with_source(sources[0])), "no room");
    expect_only_arena();
}

TEST(an_edit_reaches_every_pack_that_had_those_rows)
{
    catalog_of(with_source(scratch_write("same.yaml", "extends: arena")));
    sql("UPDATE settings SET player_hp = 77");
    ck_assert_int_eq(default_hp(with_source("same")), 77);
    ck_assert_int_eq(default_hp(no_flags), 77);
}

TEST(an_edit_is_kept_as_a_revision_even_if_an_import_then_replaces_it)
{
    const char *path = scratch_write("duel.yaml", "extends: arena\nplayer: {hp: 1}");
    catalog_of(with_source(path));
    sql("UPDATE settings SET player_hp = 77 WHERE player_hp = 1");
    const fs_catalog *catalog = catalog_of(with_source(path));
    ck_assert_int_eq(catalog->packs[0].revision->rules.player.hp, 1);
    assert_contains(catalog->edits.message, "the pack duel were edited");
    ck_assert_str_eq(sql("SELECT player_hp FROM settings ORDER BY revision"), "100;1;77");
}
