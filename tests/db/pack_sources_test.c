/* How files, folders and `extends` make one pack. */
#include <sys/stat.h>
#include <unistd.h>

#include "db/packs.h"

TEST(a_pack_that_only_extends_is_the_same_revision)
{
    ck_assert_str_eq(loaded_pack(scratch_write("copy.yaml", "extends: arena"))->revision->hash,
                     loaded_pack("arena")->revision->hash);
}

TEST(maps_merge_key_by_key)
{
    const fs_rules *rules = rules_of("extends: arena\n"
                                     "forms:\n"
                                     "  wolf: {attack: {damage: 30}}\n"
                                     "  bear: {attack: {shape: circle}}\n");
    ck_assert_int_eq(form_in(rules, "wolf")->attack.damage, 30);
    ck_assert_int_eq(form_in(rules, "wolf")->attack.max_targets, 3);
    ck_assert_int_eq(form_in(rules, "mist")->attack.damage, 8);
    ck_assert_int_eq(form_in(rules, "bear")->attack.shape, FS_SHAPE_CIRCLE);
}

TEST(a_list_is_replaced_whole)
{
    const fs_rules *rules =
        rules_of("extends: arena\nmaps: {arena: {walls: [], spawn_points: [{x: 1, z: 2}]}}");
    const fs_map *map = fs_rules_map(rules, fs_text_of("arena"));
    ck_assert_uint_eq(map->walls.count, 0);
    ck_assert_uint_gt(map->grates.count, 0);
    ck_assert_uint_eq(map->spawn_points.count, 1);
    ck_assert_int_eq(map->spawn_points.items[0].z, 2);
}

TEST(null_removes_a_row_and_resets_a_field)
{
    const fs_rules *rules =
        rules_of("extends: arena\nforms: {wolf: null, mist: {passes_grates: ~, color: 'null'}}");
    ck_assert_ptr_null(fs_rules_form(rules, fs_text_of("wolf")));
    ck_assert(!form_in(rules, "mist")->passes_grates);
    ck_assert(fs_text_is(form_in(rules, "mist")->color, "null"));
}

TEST(removing_a_row_that_is_not_there_or_is_needed_is_refused)
{
    assert_contains(refusal_of(scratch_write("a.yaml", "extends: arena\nforms: {wlof: null}")),
                    "a.yaml:2: forms.wlof: ");
    assert_contains(refusal_of(scratch_write("b.yaml", "extends: arena\nforms: {human: null}")),
                    "player.base_form: \"human\" is not in forms");
}

TEST(extends_is_relative_to_its_file_and_the_nearest_wins)
{
    scratch_write("base/low.yaml", "extends: arena\nplayer: {hp: 1, revive_ms: 1}");
    scratch_write("base/mid.yaml", "extends: low.yaml\nplayer: {hp: 2, body_radius_mm: 2}");
    const fs_rules *rules =
        loaded_rules(scratch_write("top/top.yaml", "extends: ../base/mid.yaml\nplayer: {hp: 3}"));
    ck_assert_int_eq(rules->player.revive_ms, 1);
    ck_assert_int_eq(rules->player.body_radius_mm, 2);
    ck_assert_int_eq(rules->player.hp, 3);
}

TEST(a_fault_in_a_base_is_blamed_on_the_base)
{
    scratch_write("base.yaml", "extends: arena\n\nplayer: {hp: 0}");
    assert_contains(
        refusal_of(scratch_write("top.yaml", "extends: base.yaml\nplayer: {revives: no}")),
        "base.yaml:3: player.hp: ");
}

TEST(a_cycle_is_refused)
{
    assert_contains(refusal_of(scratch_write("self.yaml", "extends: self.yaml")), "cycle");
    scratch_write("a.yaml", "extends: b.yaml");
    assert_contains(refusal_of(scratch_write("b.yaml", "extends: a.yaml")), "cycle");
    scratch_write("folder/pack.yaml", "extends: .");
    assert_contains(refusal_of(scratch_path("folder")), "cycle");
}

TEST(a_missing_pack_is_named_with_the_built_in_ones)
{
    assert_contains(refusal_of(scratch_path("nowhere")), "nowhere");
    const char *message = refusal_of(scratch_write("a.yaml", "\nextends: arnea"));
    assert_contains(message, "a.yaml:2: extends: no pack");
    assert_contains(message, " arena");
}

TEST(a_pack_that_forgot_extends_is_told_of_it)
{
    assert_contains(refusal_of(scratch_write("a.yaml", "player: {hp: 5}")), "`extends: arena`");
}

TEST(a_folder_joins_its_yaml_and_json_files)
{
    scratch_write("duel/pack.yaml", "extends: arena\nplayer: {hp: 7}");
    scratch_write("duel/forms.YML", "forms: {mist: null}");
    scratch_write("duel/more.json", "{\"player\": {\"revive_ms\": 9}}");
    scratch_write("duel/notes.txt", "[");
    scratch_write("duel/._pack.yaml", "[");
    const fs_rules *rules = loaded_rules(scratch_path("duel"));
    ck_assert_int_eq(rules->player.hp, 7);
    ck_assert_int_eq(rules->player.revive_ms, 9);
    ck_assert_ptr_null(fs_rules_form(rules, fs_text_of("mist")));
    ck_assert_int_eq(rules_of("extends: duel")->player.revive_ms, 9);
}

TEST(two_files_of_a_folder_may_not_give_the_same_field)
{
    scratch_write("duel/a.yaml", "extends: arena\nplayer: {hp: 7}");
    scratch_write("duel/b.yaml", "player: {hp: 8}");
    const char *message = refusal_of(scratch_path("duel"));
    assert_contains(message, "a.yaml:2");
    assert_contains(message, "b.yaml:1: player.hp: \"hp\"");
}

TEST(an_empty_folder_is_refused)
{
    ck_assert_int_eq(mkdir(scratch_path("empty"), 0777), 0);
    assert_contains(refusal_of(scratch_path("empty")), "empty: expected a .yaml");
}

TEST(a_pack_is_named_after_its_file_or_folder)
{
    ck_assert_str_eq(loaded_pack(scratch_write("a.b.yaml", "extends: arena"))->name.text, "a.b");
    scratch_write("duel.v2/pack.yaml", "extends: arena");
    ck_assert_int_eq(chdir(scratch_path("duel.v2")), 0);
    static const char *const sources[] = {
        "../duel.v2", "../duel.v2//", "../duel.v2/pack.yaml", ".", "./", "pack.yaml", "./pack.yaml",
    };
    for (size_t i = 0; i < FS_COUNT(sources); i++)
        ck_assert_str_eq(loaded_pack(sources[i])->name.text, "duel.v2");
}

TEST(a_linked_pack_is_named_after_the_link)
{
    const char *target = scratch_write("duel/..2026_01_01/v2.yaml", "extends: arena");
    ck_assert_int_eq(symlink(target, scratch_path("duel/pack.yaml")), 0);
    ck_assert_int_eq(symlink(target, scratch_path("brawl.yaml")), 0);
    ck_assert_int_eq(symlink("duel", scratch_path("current")), 0);
    ck_assert_str_eq(loaded_pack(scratch_path("duel/pack.yaml"))->name.text, "duel");
    ck_assert_str_eq(loaded_pack(scratch_path("brawl.yaml"))->name.text, "brawl");
    ck_assert_str_eq(loaded_pack(scratch_path("current"))->name.text, "current");
}
