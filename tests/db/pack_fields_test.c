/* A bad field is named with its file, its line and what was expected. */
#include "db/packs.h"

#define TEN "0123456789"
#define SIXTY_FIVE_BYTES TEN TEN TEN TEN TEN TEN "abcde"

/* Each text follows `extends: arena`, and has its fault on its second line. */
static const struct {
    const char *text;
    const char *field;
    const char *expected;
} faults[] = {
    {"player:\n  hp: 0", "player.hp", "expected a whole number from 1 to 1000000000, got 0"},
    {"player:\n  hp: 4294967297", "player.hp", "got 4294967297"},
    {"player:\n  hp: 99999999999999999999", "player.hp", "expected a whole number"},
    {"player:\n  hp: 1.5", "player.hp", "got \"1.5\""},
    {"player:\n  hp: 5.000", "player.hp", "got \"5.000\""},
    {"player:\n  hp: 1,000", "player.hp", "got \"1,000\""},
    {"player:\n  hp: .nan", "player.hp", "expected a whole number"},
    {"player:\n  hp:", "player.hp", "expected a whole number"},
    {"player:\n  hp: [1]", "player.hp", "got a list"},
    {"player:\n  revive_ms: 3s", "player.revive_ms", "got \"3s\""},
    {"player:\n  revives: maybe", "player.revives", "expected true or false"},
    {"player:\n  hpp: 1", "player.hpp", "unknown field; did you mean \"hp\"?"},
    {"player:\n  mana: 1", "player.mana", "unknown field; expected one of hp, "},
    {"player:\n  base_form: bat", "player.base_form", "\"bat\" is not in forms; expected one of"},
    {"player:\n  base_form: ''", "player.base_form", "is not in forms"},
    {"\nplayer: 5", "player", "expected a map with the fields hp, "},
    {"\nplayers: {}", "players", "unknown field"},
    {"\ndefault_map: moon", "default_map", "\"moon\" is not in maps; expected one of arena"},
    {"\nforms: [wolf]", "forms", "named rows, got a list"},
    {"\nforms:", "forms", "got nothing"},
    {"forms:\n  wolf: {attack: {shape: cone}}", "forms.wolf.attack.shape",
     "expected one of sector, rect, circle"},
    {"forms:\n  bear: {}", "forms.bear.attack.shape", "got nothing"},
    {"forms:\n  wolf: {color: " SIXTY_FIVE_BYTES "}", "forms.wolf.color", "64 bytes, got 65"},
    {"forms:\n  wolf: {color: \"\\e[2J\"}", "forms.wolf.color", "no control characters"},
    {"forms: {wolf: {\n  color: #ff0000\n}}", "forms.wolf.color", "put quotes around"},
    {"forms:\n  a.b: {}", "forms.a.b", "expected a name with no '.'"},
    {"forms:\n  \"a\\nb\": {}", "forms.a?b", "no control characters"},
    {"forms:\n  " SIXTY_FIVE_BYTES ": {}", "forms." SIXTY_FIVE_BYTES, "1 to 64 bytes"},
    {"maps:\n  arena: {walls: {min_x: 1}}", "maps.arena.walls", "expected a list"},
    {"maps: {arena: {spawn_points: [{x: 0, z: 0},\n  {x: 0}]}}", "maps.arena.spawn_points[1].z",
     "got nothing"},
    {"maps:\n  arena: {bounds: {min_x: 20000}}", "maps.arena.bounds.min_x", "less than max_x"},
    {"maps:\n  arena: {spawn_points: [{x: 20001, z: 0}]}", "maps.arena.spawn_points[0]",
     "expected a place within the bounds"},
};

TEST_EACH(a_bad_field_is_named, i, FS_COUNT(faults))
{
    expect_field_refused("arena", faults[i].text, faults[i].field, faults[i].expected);
}

TEST(the_ends_of_a_range_are_accepted)
{
    const fs_rules *rules = rules_of("extends: arena\nplayer: {hp: 1, critical_percent: 100}");
    ck_assert_int_eq(rules->player.hp, 1);
    ck_assert_int_eq(rules->player.critical_percent, 100);
}

TEST(a_table_may_not_be_emptied)
{
    assert_contains(refusal_of(scratch_write("bad.yaml", "extends: arena\nforms: null")),
                    "forms: expected a map of 1 to");
}
