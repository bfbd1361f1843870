/* The largest built-in pack keeps its hash through SQL and through a printed document. */
#include "db/database.h"
#include "support/program.h"

/* Lists within lists within rows, whose order is not that of their values. */
static const char *nested_pack(void)
{
    return scratch_write("nested.yaml",
                         "extends: wuxia\n"
                         "statuses:\n"
                         "  vengeful:\n"
                         "    triggers:\n"
                         "      - {when: kill, effects: [{heal: 9}, {heal: 2}]}\n"
                         "      - {when: hit}\n"
                         "      - {when: hurt, effects: [{heal: 5, area: {range_mm: 7}}]}\n"
                         "skills:\n"
                         "  flurry: {sections: [{}, {effects: [{damage: 3}, {damage: 1}]}]}\n");
}

static const char *source_numbered(int number)
{
    return number == 0 ? "wuxia" : nested_pack();
}

TEST_EACH(it_comes_back_from_sql, i, 2)
{
    const char *source = source_numbered(i);
    const fs_catalog *catalog = catalog_of((fs_catalog_def){.sources = &source, .source_count = 1});
    ck_assert_uint_eq(catalog->edited_count, 0);
    ck_assert_str_eq(catalog->packs[0].revision->hash, loaded_pack(source)->revision->hash);
}

TEST(an_edit_to_a_triggers_effect_in_sql_reaches_that_effect)
{
    const char *source = nested_pack();
    const fs_catalog_def def = {.sources = &source, .source_count = 1};
    catalog_of(def);
    sql("UPDATE statuses_triggers_effects SET heal = 4 WHERE heal = 2");
    /* Loading the file again would undo the edit. */
    const fs_catalog *catalog = catalog_of((fs_catalog_def){0});
    ck_assert_uint_eq(catalog->edited_count, 1);
    const fs_rules *rules = &catalog->packs[0].revision->rules;
    for (size_t i = 0; i < catalog->count; i++)
        if (strcmp(catalog->packs[i].name.text, "nested") == 0)
            rules = &catalog->packs[i].revision->rules;
    const fs_status *status = FS_FIND(rules->statuses, fs_text_of("vengeful"));
    ck_assert_ptr_nonnull(status);
    ck_assert_uint_eq(status->triggers.count, 3);
    ck_assert_int_eq(status->triggers.items[0].effects.items[0].heal, 9);
    ck_assert_int_eq(status->triggers.items[0].effects.items[1].heal, 4);
    ck_assert_uint_eq(status->triggers.items[1].effects.count, 0);
    ck_assert_int_eq(status->triggers.items[2].effects.items[0].area.range_mm, 7);
}

TEST_EACH(it_comes_back_from_config_show, i, 2)
{
    const char *source = source_numbered(i);
    const program *shown = program_exited(program_run("config show %s", source), 0);
    ck_assert_str_eq(loaded_pack(scratch_write("shown.yaml", shown->out))->revision->hash,
                     loaded_pack(source)->revision->hash);
}
