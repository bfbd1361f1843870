/* A revision's hash depends on what the rules are, and not on how they were written. */
#include "pack/yaml_reader.h"
#include "proto/hex_bytes.h"
#include "record/revision.h"
#include "support/test.h"

#define MAPS "maps: {arena: {bounds: {min_x: -9, min_z: -9, max_x: 9, max_z: 9}}}\n"
#define FORMS "forms: {human: {attack: {shape: rect}}}\n"

static fs_error error;

static fs_revision *revision_of(const char *yaml)
{
    fs_arena arena = {0};
    fs_node document;
    ck_assert(fs_yaml_read((fs_bytes){(const uint8_t *)yaml, strlen(yaml)}, "rules", &arena,
                           &document, &error));
    fs_revision *revision = fs_revision_from_document(&document, &error);
    ck_assert_msg(revision, "%s", error.message);
    fs_arena_free(&arena);
    return revision;
}

static bool have_same_hash(const char *a_yaml, const char *b_yaml)
{
    fs_revision *a = revision_of(a_yaml);
    fs_revision *b = revision_of(b_yaml);
    bool is_same = strcmp(a->hash, b->hash) == 0;
    fs_revision_destroy(a);
    fs_revision_destroy(b);
    return is_same;
}

TEST(the_order_of_keys_and_rows_does_not_count)
{
    ck_assert(have_same_hash(
        "forms: {human: {attack: {shape: rect, damage: 1}}, bat: {attack: {shape: rect}}}\n" MAPS,
        MAPS "forms: {bat: {attack: {shape: rect}}, human: {attack: {damage: 1, shape: rect}}}"));
}

TEST(a_field_at_its_fallback_does_not_count)
{
    ck_assert(have_same_hash(FORMS MAPS,
                             FORMS MAPS "player: {hp: 100, base_form: human, revives: true}\n"
                                        "switch: {cues: {windup: {gfx: ''}}}\nenergy: {}"));
}

TEST(spelling_does_not_count)
{
    ck_assert(have_same_hash(FORMS MAPS "player: {hp: 7, revives: false}",
                             FORMS MAPS "player: {hp: '+7.0', revives: No}"));
}

TEST(any_other_value_counts)
{
    ck_assert(!have_same_hash(FORMS MAPS, FORMS MAPS "player: {hp: 101}"));
    ck_assert(!have_same_hash(FORMS MAPS, FORMS MAPS "player: {revives: false}"));
    ck_assert(!have_same_hash(FORMS MAPS, FORMS MAPS "energy: {regen_per_s: 0}"));
    ck_assert(!have_same_hash(FORMS MAPS, FORMS MAPS "switch: {cues: {windup: {sfx: a}}}"));
}

#define SPAWNS(points)                                                                             \
    FORMS "maps: {arena: {bounds: {min_x: -9, min_z: -9, max_x: 9, max_z: 9},"                     \
          " spawn_points: [" points "]}}"

TEST(the_order_of_a_list_counts)
{
    ck_assert(!have_same_hash(SPAWNS("{x: 1, z: 0}, {x: 2, z: 0}"),
                              SPAWNS("{x: 2, z: 0}, {x: 1, z: 0}")));
}

TEST(the_encoding_is_sorted_shortest_msgpack_without_fallbacks)
{
    fs_revision *revision = revision_of(MAPS FORMS "player: {hp: 100}");
    fs_bytes expected = hex_bytes("82 a5'forms' 81 a5'human' 81 a6'attack' 81 a5'shape' a4'rect'"
                                  " a4'maps' 81 a5'arena' 81 a6'bounds'"
                                  " 84 a5'max_x' 09 a5'max_z' 09 a5'min_x' f7 a5'min_z' f7");
    ck_assert_uint_eq(revision->encoding.size, expected.size);
    ck_assert_mem_eq(revision->encoding.data, expected.data, expected.size);
    fs_revision_destroy(revision);
}

TEST(an_encoding_gives_back_its_rules_and_hash)
{
    fs_revision *original = revision_of(FORMS MAPS "player: {hp: 7, revives: false}");
    fs_revision *copy = fs_revision_from_encoding(fs_buffer_bytes(&original->encoding), &error);
    ck_assert_msg(copy, "%s", error.message);
    ck_assert_str_eq(copy->hash, original->hash);
    fs_revision_destroy(original);
    ck_assert_int_eq(copy->rules.player.hp, 7);
    ck_assert(!copy->rules.player.revives);
    ck_assert(fs_text_is(copy->rules.forms.items[0].row.name, "human"));
    fs_revision_destroy(copy);
}

TEST(an_encoding_is_checked_like_a_pack)
{
    ck_assert(!fs_revision_from_encoding(hex_bytes("81 a6'player' 81 a2'hp' 00"), &error));
    assert_contains(error.message, "player.hp: expected a whole number from 1");
    ck_assert(!fs_revision_from_encoding(hex_bytes("82 a6'player' 80 a6'player' 80"), &error));
    assert_contains(error.message, "\"player\" is given twice");
}
