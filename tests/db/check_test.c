/* Every error of a pack is found in one pass, once, and at its own line. */
#include <stdio.h>

#include "db/findings.h"

TEST(errors_of_every_kind_come_in_order_of_line)
{
    expect_errors("extends: arena\n"
                  "skills:\n"
                  "  zap: {action: pounce, effects: [{apply_status: bleding}]}\n"
                  "  arc:\n"
                  "    action: pounce\n"
                  "    damage: -1\n"
                  "    cooldown: 100\n"
                  "    flight: {path: Lineer}\n"
                  "player:\n"
                  "  hp: 1\n"
                  "  hp: 2\n"
                  "energy: {max: 1, max: 2}\n",
                  "p.yaml:3: skills.zap.effects[0].apply_status: *did you mean \"bleeding\"?\n"
                  "p.yaml:6: skills.arc.damage: *got -1\n"
                  "p.yaml:7: skills.arc.cooldown: *did you mean \"cooldown_ms\"?\n"
                  "p.yaml:8: skills.arc.flight.path: *did you mean \"linear\"?\n"
                  "p.yaml:11: player.hp: *twice; the first is on line 10\n"
                  "p.yaml:12: energy.max: *twice\n");
}

static const char *const single_mistakes[][2] = {
    {"forms: {bat: {attack: {shap: circle}}}", "forms.bat.attack.shap: *\"shape\""},
    {"forms: {bat: {atack: {shape: circle}}}", "forms.bat.atack: *\"attack\""},
    {"matter: {m: {effects: [{haele: 1}]}}", "matter.m.effects[0].haele: *expected one of"},
    {"matter: {m: {effects: [{hael: 1}]}}", "matter.m.effects[0].hael: *\"heal\""},
    {"matter: {m: {effects: [{heal: lots}]}}", "matter.m.effects[0].heal: "},
    {"statuses: [bleeding]", "statuses: "},
    {"statuses: {bleeding: 5}", "statuses.bleeding: "},
    {"weapon: {axe: {type: 4}}\nplayer: {weapon: axe}", "weapon: *\"weapons\""},
    {"actions: {a: {}}\nactions: {b: {}}\nskills: {s: {action: b}}", "actions: *twice"},
    {"actions: {a: {no_fx: no}, a: {no_fx: no}}", "actions.a: *twice"},
    {"npcs: {a: &a {hp: 0, attack: {shape: rect}}, b: *a, c: {<<: *a}}", "npcs.a.hp: "},
    {"skills: {a: &a {action: mime}, b: *a}", "skills.a.action: "},
    {"maps: {arena: {bounds: {max_x: 0}}}", "p.yaml:2: maps.arena.spawn_points[5]: "},
    {"maps: {arena: {bounds: {max_x: -20000}}}", "p.yaml:2: maps.arena.bounds.min_x: "},
    {"maps: {arena: {view_radius_mm: 40}}", "maps.arena.view_radius_mm: *at least 1000"},
    {"skills: {s: {acton: pounce}}", "skills.s.acton: "},
};

TEST_EACH(one_mistake_is_one_problem, i, FS_COUNT(single_mistakes))
{
    char yaml[256];
    snprintf(yaml, sizeof yaml, "extends: arena\n%s\n", single_mistakes[i][0]);
    expect_errors(yaml, single_mistakes[i][1]);
    expect_warnings(yaml, "");
}

TEST(a_missing_or_misspelt_extends_is_one_problem)
{
    expect_errors("forms: {wolf: {switch_cost: 1}, mist: null}", "p.yaml:1: *`extends: arena`");
    expect_errors("extend: arena\nplayer: {weapon: axe}", "p.yaml:1: extend: *\"extends\"");
    expect_errors("extends: arnea\nplayer: {weapon: axe}", "p.yaml:1: extends: no pack");
}

TEST(a_guess_counts_letters_and_not_bytes)
{
    expect_errors("extends: wuxia\nnpcs: {bandit: {model: 山寨}}", "did you mean \"山贼\"?");
}

TEST(checks_across_fields_blame_the_line_at_fault)
{
    expect_errors("extends: wuxia\n"
                  "timeline:\n"
                  "  land_clip: '{x}'\n"
                  "  cast_clip: '{y}'\n"
                  "models:\n"
                  "  a:\n"
                  "    dummy_id: 4\n"
                  "  c: {dummy_id: 9}\n"
                  "  b: {dummy_id: 9}\n"
                  "maps:\n"
                  "  valley:\n"
                  "    spawn_points:\n"
                  "      - {x: 30001, z: 0}\n"
                  "      - {x: 0, z: 0}\n"
                  "      - {x: 0, z: 30001}\n"
                  "  pit:\n"
                  "    bounds:\n"
                  "      {min_x: 0, max_x: 1, max_z: 1,\n"
                  "       min_z: 1}\n",
                  "p.yaml:3: timeline.land_clip: \n"
                  "p.yaml:4: timeline.cast_clip: \n"
                  "p.yaml:7: models.a.dummy_id: 龙 has it too\n"
                  "p.yaml:9: models.b.dummy_id: c has it too\n"
                  "p.yaml:13: maps.valley.spawn_points[0]: \n"
                  "p.yaml:15: maps.valley.spawn_points[2]: \n"
                  "p.yaml:19: maps.pit.bounds.min_z: \n");
}

TEST(a_cycle_is_named_without_the_pack_that_leads_to_it)
{
    scratch_write("a.yaml", "extends: b.yaml");
    scratch_write("b.yaml", "player: {hp: 0}\nextends: a.yaml");
    expect_errors("extends: a.yaml", "b.yaml:1: player.hp: \n"
                                     "b.yaml:2: extends: *cycle: a.yaml -> b.yaml -> a.yaml\n");
}

TEST(a_broken_file_hides_no_other_and_is_not_missed)
{
    scratch_write("f/a.yaml", "actions:\n\tmime: {}");
    scratch_write("f/b.yaml", "extends: arena\nskills: {s: {action: mime}}\nenergy: {max: 1}\n"
                              "player: {hp: 0, revives: no}");
    scratch_write("f/c.yaml", "energy: {max: 2}\nplayer: {revives: no}");
    expect_errors("extends: f", "f/a.yaml:2: expected spaces\n"
                                "f/b.yaml:4: player.hp: \n"
                                "f/c.yaml:1: energy.max: *f/b.yaml:3 too\n"
                                "f/c.yaml:2: player.revives: *f/b.yaml:4 too\n");
}

TEST(a_table_gives_every_bad_cell_and_row)
{
    scratch_write("f/pack.yaml", "extends: arena");
    scratch_write("f/skills.csv", "name,damage,action,rnage_mm\n"
                                  "a,#REF!,pounce,1\n"
                                  "b,-1,ponce,1\n"
                                  "b,1,pounce,1\n");
    expect_errors("extends: f", "f/skills.csv:1: *did you mean \"range_mm\"?\n"
                                "f/skills.csv:2: skills.a.damage: *#REF!\n"
                                "f/skills.csv:3: skills.b.damage: *got -1\n"
                                "f/skills.csv:3: skills.b.action: *\"pounce\"\n"
                                "f/skills.csv:4: skills.b: *twice\n");
    scratch_write("f/skills.csv", "name,damage\n,1\na,-1\n,2\n");
    expect_errors("extends: f", "f/skills.csv:2: name: \n"
                                "f/skills.csv:3: skills.a.damage: \n"
                                "f/skills.csv:4: name: \n");
}

TEST(a_long_list_keeps_the_first_lines_and_counts_the_rest)
{
    enum { SKILLS = 20000 };
    fs_buffer yaml = {0};
    fs_buffer_print(&yaml, "extends: arena\nactions:\n");
    for (int i = 0; i < SKILLS; i++)
        fs_buffer_print(&yaml, "  action_%05d: {}\n", i);
    fs_buffer_print(&yaml, "skills:\n");
    for (int i = SKILLS; i-- > 0;)
        fs_buffer_print(&yaml, "  s%05d: {action: acton_%05d, damage: x}\n", i, i);
    const findings *found = findings_in((const char *)yaml.data, 60);
    fs_buffer_free(&yaml);
    ck_assert_uint_eq(found->errors.count, (size_t)2 * SKILLS);
    ck_assert_uint_eq(found->errors.listed_count, FS_PROBLEMS_LISTED_MAX);
    for (size_t i = 0; i < FS_PROBLEMS_LISTED_MAX; i++)
        ck_assert_uint_eq(found->errors.listed[i].line, SKILLS + 4 + i / 2);
    assert_contains(found->errors.listed[1].message, "did you mean \"action_19999\"?");
}

TEST(loading_gives_the_first_problem_and_counts_the_others)
{
    const char *message = refusal_of(
        scratch_write("p.yaml", "extends: arena\nplayer: {hp: 0}\nenergy: {max: x, max: y}"));
    assert_contains(message, "p.yaml:2: player.hp: ");
    assert_contains(message, "(and 2 more: see `formshift config check`)");
}
