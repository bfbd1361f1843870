/* --set KEY=VALUE */
#include "db/packs.h"
#include "pack/settings.h"

static fs_error error;

static const fs_revision *arena_with(const char *const *settings, size_t count)
{
    fs_pack *pack = loaded_pack("arena");
    ck_assert_msg(fs_pack_apply_settings(pack, settings, count, NULL, &error), "%s", error.message);
    return pack->revision;
}

TEST(a_setting_gives_the_revision_that_a_pack_would)
{
    const char *path =
        scratch_write("a.yaml", "extends: arena\nforms: {wolf: {attack: {damage: 30}}}");
    const fs_revision *set = arena_with((const char *[]){"forms.wolf.attack.damage=30"}, 1);
    ck_assert_int_eq(form_in(&set->rules, "wolf")->attack.damage, 30);
    ck_assert_str_eq(set->hash, loaded_pack(path)->revision->hash);
}

TEST(settings_apply_in_order_and_are_checked_together)
{
    const char *settings[] = {"player.hp=0", "player.base_form=bear", "forms.human=null",
                              "forms.bear.attack.shape=circle", "player.hp=7"};
    const fs_rules *rules = &arena_with(settings, FS_COUNT(settings))->rules;
    ck_assert_int_eq(rules->player.hp, 7);
    ck_assert_int_eq(form_in(rules, "bear")->attack.shape, FS_SHAPE_CIRCLE);
    ck_assert_ptr_null(fs_rules_form(rules, fs_text_of("human")));
}

TEST(a_value_is_plain_text_unless_it_is_a_list_or_a_map)
{
    const char *settings[] = {"forms.wolf.color=#f=f: 0",
                              "forms.mist.color=", "maps.arena.walls=[]",
                              "energy={regen_per_s: 2, max: 9}"};
    const fs_rules *rules = &arena_with(settings, FS_COUNT(settings))->rules;
    ck_assert(fs_text_is(form_in(rules, "wolf")->color, "#f=f: 0"));
    ck_assert_uint_eq(form_in(rules, "mist")->color.size, 0);
    ck_assert_uint_eq(fs_rules_map(rules, fs_text_of("arena"))->walls.count, 0);
    ck_assert(rules->energy.max == 9 && rules->energy.regen_per_s == 2);
}

static const struct {
    const char *setting;
    const char *message;
} faults[] = {
    {"player.hp", "expected KEY=VALUE"},
    {"=5", "expected KEY=VALUE"},
    {"player.hp=", "player.hp: expected a whole number"},
    {"player.hp=lots", "player.hp: expected a whole number"},
    {"player.hpp=5", "player.hpp: unknown field"},
    {"player.hp.max=5", "player.hp: expected a whole number"},
    {"player..hp=5", "unknown field"},
    {"forms.wlof.attack.damage=5", "forms.wlof.attack.shape: expected"},
    {"forms.wolff.attack.damage=25", "did you mean \"wolf\"?"},
    {"maps.arena.walls=[", "did not find expected"},
    {"skills.blood_blot=null", "no such row to remove; did you mean"},
};

TEST_EACH(a_bad_setting_is_named_and_changes_nothing, i, FS_COUNT(faults))
{
    fs_pack *pack = loaded_pack("arena");
    const char *settings[] = {"energy.max=1", faults[i].setting};
    ck_assert(!fs_pack_apply_settings(pack, settings, FS_COUNT(settings), NULL, &error));
    assert_contains(error.message, "--set");
    assert_contains(error.message, faults[i].message);
    ck_assert_int_eq(pack->revision->rules.energy.max, 100);
}

static const struct {
    const char *settings[2];
    const char *words; /* NULL for no doubt. */
    bool is_misspelling;
} doubts[] = {
    {{"player.hp=7", "skills.blood_bolt.damage=3"}, NULL, false},
    {{"statuses.bleeding2.duration_ms=1", "skills.blood_bolt.effects=[{apply_status: bleeding2}]"},
     NULL,
     false},
    {{"player.hp=7", "skills.zap.damage=3"}, "skills.zap: this is a new row", false},
    {{"player.hp=7", "skills.blood_blot.damage=3"}, "did you mean \"blood_bolt\"?", true},
    {{"player.hp=7", "statuses={bleding: {duration_ms: 1}}"}, "did you mean \"bleeding\"?", true},
};

TEST_EACH(a_new_row_that_no_rule_names_is_doubted, i, FS_COUNT(doubts))
{
    fs_settings_doubt doubt;
    ck_assert_msg(
        fs_pack_apply_settings(loaded_pack("arena"), doubts[i].settings, 2, &doubt, &error), "%s",
        error.message);
    if (doubts[i].words)
        assert_contains(doubt.words.message, doubts[i].words);
    else
        ck_assert_str_eq(doubt.words.message, "");
    ck_assert(doubt.is_misspelling == doubts[i].is_misspelling);
}
