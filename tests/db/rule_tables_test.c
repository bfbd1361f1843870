/* Rules as plain SQL tables. */
#include "db/database.h"
#include "pack/built_in.h"

static const fs_pack *imported(const char *source)
{
    return catalog_of((fs_catalog_def){.sources = &source, .source_count = 1})->packs;
}

TEST(plain_sql_reads_the_rules)
{
    imported("arena");
    ck_assert_str_eq(sql("SELECT name, attack_shape, attack_damage, passes_grates FROM forms"
                         " WHERE name IN ('human', 'wolf', 'mist') ORDER BY attack_damage"),
                     "mist,circle,8,1;human,sector,18,0;wolf,rect,22,0");
    ck_assert_str_eq(sql("SELECT switch_windup_ms, typeof(player_hp) FROM settings"),
                     "250,integer");
    ck_assert_str_eq(sql("SELECT bounds_max_x FROM maps WHERE name = 'arena'"), "20000");
}

/* `owner` is what the names of the tables inside this one start with. */
static void expect_columns(const fs_layout *layout, const char *table, const char *owner,
                           const char *group)
{
    static fs_arena names;
    static fs_buffer query;
    for (size_t i = 0; i < layout->field_count; i++) {
        const fs_field *field = &layout->fields[i];
        const char *column = fs_string_join(&names, group, field->name, "");
        if (field->type == FS_FIELD_GROUP) {
            expect_columns(field->nested(), table, owner, fs_string_join(&names, column, "_", ""));
        } else if (fs_field_is_list(field)) {
            const char *inner = fs_string_join(&names, owner, column, "");
            expect_columns(field->nested(), inner, fs_string_join(&names, inner, "_", ""), "");
        } else {
            query.size = 0;
            fs_buffer_print(&query, "SELECT name FROM pragma_table_info('%s') WHERE name = '%s'",
                            table, column);
            ck_assert_str_eq(sql((const char *)query.data), column);
        }
    }
}

TEST(every_field_has_a_column)
{
    imported("arena");
    expect_columns(fs_rules_layout(), "settings", "", "");
}

static void expect_round_trip(const char *source)
{
    const fs_catalog *catalog = catalog_of((fs_catalog_def){.sources = &source, .source_count = 1});
    ck_assert_uint_eq(catalog->edited_count, 0);
    ck_assert_str_eq(catalog->packs[0].revision->hash, loaded_pack(source)->revision->hash);
}

TEST(every_built_in_pack_comes_back_with_the_same_hash)
{
    for (const fs_built_in_pack *pack = fs_built_in_packs; pack->name; pack++)
        expect_round_trip(pack->name);
}

TEST(long_lists_keep_their_order_and_their_owners)
{
    fs_buffer yaml = {0};
    fs_buffer_print(&yaml, "extends: arena\nmaps:\n");
    for (int map = 1; map <= 2; map++) {
        fs_buffer_print(&yaml,
                        "  %d:\n    bounds: {min_x: -99, min_z: -99, max_x: 99, max_z: 99}\n", map);
        fs_buffer_print(&yaml, "    spawn_points:\n");
        for (int i = 0; i < 25; i++)
            fs_buffer_print(&yaml, "      - {x: %d, z: %d}\n", -i, map);
    }
    expect_round_trip(scratch_write("lists.yaml", (const char *)yaml.data));
    fs_buffer_free(&yaml);
}

TEST(hostile_and_number_like_names_stay_text)
{
    expect_round_trip(scratch_write("x'); DROP TABLE packs; --.yaml",
                                    "extends: arena\nforms:\n"
                                    "  \"'); DROP TABLE forms; --\": &form\n"
                                    "    {color: '007', attack: {shape: rect}}\n"
                                    "  '\"%s%n?1': *form\n"
                                    "  '01': *form\n"
                                    "  '1': *form\n"
                                    "  WOLF: *form\n"
                                    "  狼: *form\n"));
    ck_assert_str_eq(sql("SELECT name FROM forms WHERE color = '007' ORDER BY name"),
                     "\"%s%n?1;'); DROP TABLE forms; --;01;1;WOLF;狼");
    ck_assert_str_eq(sql("SELECT name FROM packs WHERE name <> 'arena'"),
                     "x'); DROP TABLE packs; --");
}

TEST(a_database_from_before_a_field_existed_gains_it_at_its_fallback)
{
    imported("arena");
    sql("ALTER TABLE forms DROP COLUMN locked");
    expect_round_trip("arena");
    ck_assert_str_eq(sql("SELECT count(*) FROM pragma_table_info('forms') WHERE name = 'locked'"),
                     "1");
}
