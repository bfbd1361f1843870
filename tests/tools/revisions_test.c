/* config import, log, diff, show, export and rollback. */
#include <stdio.h>

#include "support/program.h"

static json_t *import_with_hp(int hp)
{
    char yaml[64];
    snprintf(yaml, sizeof yaml, "extends: arena\nplayer: {hp: %d}\n", hp);
    scratch_write("duel/pack.yaml", yaml);
    return only_like(program_json(program_run("config import duel --db t.db --json")),
                     "{'pack':'duel'}");
}

static int stored_hp(const char *reference)
{
    json_t *rules =
        only_like(program_json(program_run("config show %s --db t.db --json", reference)), "{}");
    return object_int(json_object_get(rules, "player"), "hp");
}

static const char *logged_revisions(void)
{
    return objects_column(program_json(program_run("config log --db t.db --pack duel --json")),
                          "number");
}

TEST(each_change_is_a_revision_and_the_same_rules_are_none)
{
    /* A new database starts with the arena, as revision 1. */
    ck_assert_int_eq(object_int(import_with_hp(10), "number"), 2);
    const char *hash = object_text(import_with_hp(20), "revision");
    ck_assert(json_is_false(json_object_get(import_with_hp(20), "changed")));
    ck_assert_str_eq(logged_revisions(), "3 2");
    ck_assert_int_eq(stored_hp(""), 20);
    ck_assert_int_eq(stored_hp("2"), 10);
    ck_assert_int_eq(stored_hp(hash), 20);
    ck_assert_int_eq(stored_hp("arena"), 100);
    assert_refused(program_run("config show 9 --db t.db"), "no pack or revision \"9\"");
    assert_refused(program_run("config log --db t.db --pack nope"), "has no pack nope");
}

TEST(a_bad_pack_changes_nothing)
{
    import_with_hp(10);
    scratch_write("duel/more.yaml", "forms: {wolf: {attack: {damage: lots}}}\n");
    assert_refused(program_run("config import duel --db t.db"),
                   "more.yaml:1: forms.wolf.attack.damage");
    ck_assert_str_eq(logged_revisions(), "2");
    assert_refused(program_run("config import duel --db new.db"), "more.yaml:1");
    assert_refused(program_run("config log --db new.db"), "new.db");
}

TEST(each_rollback_goes_one_further_back_and_can_be_undone)
{
    for (int hp = 10; hp <= 30; hp += 10)
        import_with_hp(hp);
    program_exited(program_run("config rollback --db t.db"), 0);
    ck_assert_int_eq(stored_hp("duel"), 20);
    program_exited(program_run("config rollback --db t.db"), 0);
    ck_assert_int_eq(stored_hp("duel"), 10);
    assert_refused(program_run("config rollback --db t.db"), "no earlier revision");
    program_exited(program_run("config rollback 4 --db t.db"), 0);
    ck_assert_int_eq(stored_hp("duel"), 30);
    ck_assert_str_eq(logged_revisions(), "4 2 3 4 3 2");
    assert_refused(program_run("config rollback 77 --db t.db"), "no revision \"77\"");
    assert_refused(program_run("config rollback --db typo.db"), "typo.db");
}

TEST(a_rollback_never_takes_another_packs_revision)
{
    import_with_hp(10);
    assert_refused(program_run("config rollback 1 --db t.db"), "never a revision of the pack duel");
    ck_assert_int_eq(stored_hp("duel"), 10);
}

TEST(revisions_are_found_in_the_default_database)
{
    scratch_write("duel.yaml", "extends: arena\nplayer: {hp: 10}\n");
    program_exited(program_run("config import duel.yaml"), 0);
    only_like(program_json(program_run("config diff 1 2 --json")), "{'from':100,'to':10}");
    json_t *rules = only_like(program_json(program_run("config show 2 --json")), "{}");
    ck_assert_int_eq(object_int(json_object_get(rules, "player"), "hp"), 10);
    program_exited(program_run("config export copy --pack 1"), 0);
    ck_assert_str_eq(program_exited(program_run("config diff arena copy"), 0)->out, "");
}

TEST(a_diff_names_each_field_row_and_item)
{
    scratch_write("b.yaml",
                  "extends: arena\nforms: {wolf: {attack: {damage: 25}}, mist: null}\n"
                  "skills: {jab: {damage: 3}, pounce: {effects: [{dash_mm: 7000}, {heal: 1}]}}\n");
    json_t *lines = program_json(program_run("config diff arena b.yaml --json"));
    ck_assert_str_eq(objects_column(lines, "field"),
                     "forms.mist forms.wolf.attack.damage skills.jab "
                     "skills.pounce.effects[0].dash_mm skills.pounce.effects[1]");
    only_like(lines, "{'field':'forms.wolf.attack.damage','from':22,'to':25}");
    only_like(lines, "{'field':'forms.mist','to':null}");
    only_like(lines, "{'field':'skills.jab','from':null,'to':{'damage':3}}");
    assert_contains(program_run("config diff arena b.yaml")->out,
                    "~ forms.wolf.attack.damage: 22 -> 25\n");
    ck_assert_str_eq(program_exited(program_run("config diff wuxia wuxia"), 0)->out, "");
}

TEST(a_diff_takes_the_sides_that_are_left_out_from_the_database)
{
    import_with_hp(10);
    import_with_hp(20);
    scratch_write("duel/pack.yaml", "extends: arena\nplayer: {hp: 30}\n");
    only_like(program_json(program_run("config diff --db t.db --json")), "{'from':10,'to':20}");
    only_like(program_json(program_run("config diff duel --db t.db --json")),
              "{'from':20,'to':30}");
    only_like(program_json(program_run("config diff 1 --db t.db --json")), "{'from':100,'to':20}");
    only_like(program_json(program_run("config diff 3 2 --db t.db --json")), "{'from':20,'to':10}");
}

TEST_EACH(export_then_import_gives_the_same_revision, is_yaml, 2)
{
    json_t *first =
        only_like(program_json(program_run("config import wuxia --db t.db --json")), "{}");
    program_exited(program_run("config export copy --db t.db %s", is_yaml ? "--yaml" : ""), 0);
    only_like(program_json(program_run("config import copy --db t.db --json")),
              "{'pack':'copy','revision':'%s'}", object_text(first, "revision"));
}

TEST(flipbook_times_are_fractions_in_every_form_of_a_pack)
{
    scratch_write("face/pack.yaml",
                  "extends: arena\nmodels: {imp: {flipbook: {graphs:\n"
                  "  [{clips: [Joke], times: [0.0001, 0.1, 1], values: [1, 2, 3]}]}}}\n");
    scratch_write("sheet/pack.yaml", "extends: arena\n");
    scratch_write("sheet/models.csv",
                  "name,flipbook.graphs.1.clips,flipbook.graphs.1.times,flipbook.graphs.1.values\n"
                  "imp,Joke,0.0001;0.1;1,1;2;3\n");
    program_exited(program_run("config import face --db t.db"), 0);
    program_exited(program_run("config export out --db t.db"), 0);
    static const char *const sources[] = {"--db t.db", "out", "sheet"};
    for (size_t i = 0; i < FS_COUNT(sources); i++)
        assert_contains(program_run("config show %s --json", sources[i])->out,
                        "\"times\":[0.0001,0.1,1.0]");
}
