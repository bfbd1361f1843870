/* A table in CSV or TSV gives the rules that the same table in YAML does. */
#include <stdio.h>

#include "db/packs.h"

static const char *pack_with(const char *name, const char *text)
{
    char path[64];
    snprintf(path, sizeof path, "game/%s", name);
    scratch_write(path, text);
    scratch_write("game/pack.yaml", "extends: arena");
    return scratch_path("game");
}

static void expect_same(const char *source, const char *yaml)
{
    char whole[1024];
    snprintf(whole, sizeof whole, "extends: arena\n%s", yaml);
    ck_assert_str_eq(loaded_pack(source)->revision->hash,
                     loaded_pack(scratch_write("same.yaml", whole))->revision->hash);
}

static const struct {
    const char *name;
    const char *text;
} saved_forms[] = {
    {"skills.csv", "name,range_mm,stationary,flight.path\nzap,12000,true,linear\n"},
    {"skills.csv", "name,range_mm,stationary,flight.path\rzap,12000.0,TRUE,Linear"},
    {"SKILLS.CSV", " Name , Range MM,STATIONARY ,Flight. Path\r\n zap , 12000 ,yes,linear \r\n"},
    {"skills.tsv", "\tname\trange_mm\t\tstationary\tflight.path\n\tzap\t12 000\t\t1\tlinear\n"},
    {"skills.csv", "name\trange_mm\tstationary\tflight.path\nzap\t1.2E+04\t是\tlinear\n"},
    {"skills.csv", "name;range_mm;stationary;flight.path\nzap;12.000;WAHR;linear\n"},
    {"skills.csv", "a, b, c\nname;range_mm;stationary;flight.path\nzap;12.000,00;1,0;linear\n"},
    {"skills.csv", "sep=|\nname|range_mm|stationary|flight.path\nzap|12000 mm|y|linear\n"},
    {"skills.csv", "Name,Mine\n,,\n\nflight.path,stationary,range_mm,name,\n,,,,\n"
                   "# Lightning\nlinear,true,\"12,000\",zap,\n,,,,\n"},
    {"skills.csv",
     "name,Notes,range_mm,# old,stationary,flight.path,unused\n"
     "zap,\"two\nlines, \"\"quoted\"\"\",１２０００,5,true,linear,\n#old,,1\n,later\n"},
};

TEST_EACH(each_way_of_saving_gives_the_same_rules, i, FS_COUNT(saved_forms))
{
    expect_same(pack_with(saved_forms[i].name, saved_forms[i].text),
                "skills: {zap: {range_mm: 12000, stationary: true, flight: {path: linear}}}");
}

static const struct {
    const char *name;
    const char *text;
    const char *yaml;
} meanings[] = {
    {"forms.csv", "name,attack.damage,switch_cost\nwolf,,7\n", "forms: {wolf: {switch_cost: 7}}"},
    {"forms.csv", "name,passes_grates,color\nmist,null,'null\n",
     "forms: {mist: {passes_grates: false, color: 'null'}}"},
    {"forms.csv", "color,name\n#fff,wolf\n", "forms: {wolf: {color: '#fff'}}"},
    {"forms.csv", "name,color\nwolf,\"1,000.0\"\n", "forms: {wolf: {color: '1,000.0'}}"},
    {"skills.csv", "name,effects.10.heal,effects.2.energy,effects.1.heal\na,3,−2,\n",
     "skills: {a: {effects: [{energy: -2}, {heal: 3}]}}"},
    {"skills.csv", "name,effects.heal,effects.chance_percent\na,3,50%\n",
     "skills: {a: {effects: [{heal: 3, chance_percent: 50}]}}"},
    {"skills.csv", "name,sections.1.effects\na,\"[{heal: 1}, {heal: 2}]\"\n",
     "skills: {a: {sections: [{effects: [{heal: 1}, {heal: 2}]}]}}"},
    {"weapon_sounds.csv", "name,types,hit.1\na,\"1, 2\",[x]\n",
     "weapon_sounds: {a: {types: [1, 2], hit: ['[x]']}}"},
    {"maps.csv", "name,walls\narena,[]\n", "maps: {arena: {walls: []}}"},
    {"skills.tsv", "name\tdamage\tcast_ms\na\t1,500\t400.0\n",
     "skills: {a: {damage: 1500, cast_ms: 400}}"},
    {"skills.tsv", "name\tdamage\tcast_ms\na\t1.500\t400,0\n",
     "skills: {a: {damage: 1500, cast_ms: 400}}"},
    {"switch.csv", "Name;Value\nWindup ms;1.200\ncues.windup.gfx;a.gfx\n",
     "switch: {windup_ms: 1200, cues: {windup: {gfx: a.gfx}}}"},
    {"settings.csv", "name,value\nplayer.hp,7\nforms.mist,null\nenergy.max,\nplayer.revives,no\n",
     "player: {hp: 7, revives: false}\nforms: {mist: null}"},
};

TEST_EACH(cells_mean_what_yaml_would, i, FS_COUNT(meanings))
{
    expect_same(pack_with(meanings[i].name, meanings[i].text), meanings[i].yaml);
}

TEST(a_folder_needs_no_yaml_and_its_lock_files_are_skipped)
{
    scratch_write("game/settings.csv", "name,value\nExtends,'arena'\n");
    scratch_write("game/forms.csv", "name,switch_cost\nwolf,7\n");
    scratch_write("game/~$forms.csv", "\5Alice");
    scratch_write("game/.~lock.forms.csv#", ",alice,");
    expect_same(scratch_path("game"), "forms: {wolf: {switch_cost: 7}}");
}

TEST_EACH(a_table_in_an_unread_format_is_refused_unless_another_file_gives_it, is_text, 2)
{
    scratch_write("game/readme.txt", "notes");
    const char *game = pack_with(is_text ? "Forms.txt" : "forms.xlsx", "anything");
    assert_contains(refusal_of(game), "save it as forms.csv");
    expect_same(pack_with("forms.csv", "name,switch_cost\nwolf,7\n"),
                "forms: {wolf: {switch_cost: 7}}");
}

TEST_EACH(a_table_that_extends_is_a_whole_pack, in_two_cells, 2)
{
    expect_same(scratch_write("forms.csv", in_two_cells
                                               ? "Extends,arena\nname,switch_cost\nwolf,7\n"
                                               : "extends: arena,\nname,switch_cost\nwolf,7\n"),
                "forms: {wolf: {switch_cost: 7}}");
}

static const struct {
    const char *text;
    const char *message;
} faults[] = {
    {"name,damage\na,1.500\n", "2: skills.a.damage: expected a whole number"},
    {"name,damage\na,1.000\n", "for thousands or for decimals"},
    {"name;damage\na;1,000\n", "for thousands or for decimals"},
    {"name\tdamage\na\t1,000\n", "for thousands or for decimals"},
    {"name;damage;cast_ms\na;1.000;1,0\nb;1;1.0\n", "for thousands or for decimals"},
    {"name;damage\na;12,5\n", "got \"12,5\""},
    {"name,damage\na,\"1,00,0\"\n", "got \"1,00,0\""},
    {"name,damage\na,1e-1\n", "got \"1e-1\""},
    {"name,damage\na,9e18\n", "got \"9e18\""},
    {"name,cast_ms\na,4 s\n", "got \"4 s\""},
    {"name,range_mm,damage\na,20,000,\n", "2: this row has more cells than there are headings"},
    {"name,damage,cast_ms\na,15,0\nb,1", "3: the file stops in this row, after 2 of its 3 cells"},
    {"name,damage\na,1,x\n", "2: \"x\" is in column 3, which has no heading"},
    {"name,notes,damage\r\na,\"x\r\ny\",1\r\n\r\nb,,lots\r\n", "5: skills.b.damage: "},
    {"sep=;\ntitle\nname;flight.sped\na;\nb;1\n", "3: skills.b.flight.sped: unknown field"},
    {"name,damage.x\na,1\n", "1: skills.a.damage.x: unknown field"},
    {"name,effects.0.heal\n", "1: effects.0.heal: expected the items of `effects` to count from 1"},
    {"name,effects.17.heal\n", "to at most 16"},
    {"name,damage,Damage\na,1,2\n", "gives this too"},
    {"name,effects,effects.1.heal\na,[],2\n", "2: effects.1.heal: \"effects\" gives this too"},
    {"name,effects\n\na,[{hael: 1}]\n", "3: skills.a.effects[0].hael: unknown field"},
    {"name,effects\na,[{\n", "2: skills.a.effects: the cell's YAML"},
    {"name,damage\na,1\nb,1\na,2\n", "4: skills.a: \"a\" is given twice; the first is on line 2"},
    {"name,damage\na,1\nPage 1 of 1\n", "3: \"Page 1 of 1\" has no separator"},
    {"name,damage\n,1\n", "2: name: expected a name in each row"},
    {"name,damage\na,1\nTotal,1\n", "3: name: \"Total\" looks like a row of sums"},
    {"name,damage\n#REF!,1\n", "2: name: expected a name, got the failed formula"},
    {"name,gfx.fly\na,#N/A\n", "2: skills.a.gfx.fly: expected a value, got the failed formula"},
    {",Area\nname,range_mm\na,1\n", "1: expected one row of headings"},
    {"name,notes\na,\"open\nb,x\n", "2: a quote (\") is not closed"},
    {"id,damage\na,1\n", "1: expected a row of headings with the column `name`"},
    {"", "1: expected a row of headings"},
};

TEST_EACH(a_fault_is_placed_and_explained, i, FS_COUNT(faults))
{
    const char *message = refusal_of(pack_with("skills.csv", faults[i].text));
    assert_contains(message, "game/skills.csv:");
    assert_contains(message, faults[i].message);
}

TEST(a_file_named_after_no_table_is_refused)
{
    assert_contains(refusal_of(pack_with("skills (1).csv", "name\na\n")),
                    "skills (1).csv: expected a file named after what it holds");
}

TEST(a_table_and_yaml_may_share_a_row_but_not_a_field)
{
    const char *game = pack_with("forms.csv", "name,switch_cost\nwolf,7\n");
    scratch_write("game/more.yaml", "forms: {wolf: {locked: true}}");
    expect_same(game, "forms: {wolf: {switch_cost: 7, locked: true}}");
    scratch_write("game/more.yaml", "forms: {wolf: {switch_cost: 8}}");
    assert_contains(refusal_of(game), "forms.csv:2 too");
}

TEST(a_row_may_be_as_wide_as_a_spreadsheet_and_no_wider)
{
    enum { COLUMNS_MAX = 16384 };
    static char text[COLUMNS_MAX + 32] = "name";
    memset(text + strlen("name"), ',', COLUMNS_MAX);
    snprintf(text + strlen("name") + COLUMNS_MAX, 16, "notes\na,");
    assert_contains(refusal_of(pack_with("skills.csv", text)), "1: more than 16,384 columns");
    snprintf(text + strlen("name") + COLUMNS_MAX - 1, 16, "notes\na,\n");
    expect_same(pack_with("skills.csv", text), "skills: {a: {}}");
}

TEST(the_paths_behind_a_pack_are_noted_even_if_it_is_refused)
{
    const char *paths[] = {scratch_path("game"), scratch_write("game/forms.csv", "name\nwolf\n"),
                           scratch_write("game/pack.yaml", "extends: gone.yaml"),
                           scratch_path("game/gone.yaml")};
    fs_buffer noted = {0};
    fs_pack pack;
    fs_error error;
    ck_assert(!fs_pack_load_noting(paths[0], &pack, &noted, &error));
    for (size_t i = 0; i < FS_COUNT(paths); i++) {
        bool is_noted = false;
        for (size_t at = 0; at < noted.size; at += strlen((const char *)noted.data + at) + 1)
            is_noted = is_noted || strcmp((const char *)noted.data + at, paths[i]) == 0;
        ck_assert_msg(is_noted, "%s was not noted", paths[i]);
    }
    fs_buffer_free(&noted);
}
