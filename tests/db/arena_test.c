/* The built-in packs, and the numbers that the game's rules give the arena. */
#include "db/packs.h"
#include "pack/built_in.h"

TEST(every_built_in_pack_loads_under_its_name)
{
    ck_assert(fs_pack_is_built_in("arena"));
    for (const fs_built_in_pack *pack = fs_built_in_packs; pack->name; pack++)
        ck_assert_str_eq(loaded_pack(pack->name)->name.text, pack->name);
}

static const struct {
    const char *name;
    int32_t shape, range_mm, damage, max_targets, interval_ms, speed_mm_per_s, passes_grates;
} forms[] = {
    {"human", FS_SHAPE_SECTOR, 3000, 18, 1, 400, 5000, false},
    {"wolf", FS_SHAPE_RECT, 5000, 22, 3, 600, 7000, false},
    {"mist", FS_SHAPE_CIRCLE, 3800, 8, 20, 800, 4000, true},
};

TEST_EACH(each_form_has_its_numbers, i, FS_COUNT(forms))
{
    const fs_form *form = form_in(loaded_rules("arena"), forms[i].name);
    ck_assert_int_eq(form->attack.shape, forms[i].shape);
    ck_assert_int_eq(form->attack.range_mm, forms[i].range_mm);
    ck_assert_int_eq(form->attack.damage, forms[i].damage);
    ck_assert_int_eq(form->attack.max_targets, forms[i].max_targets);
    ck_assert_int_eq(form->attack.interval_ms, forms[i].interval_ms);
    ck_assert_int_eq(form->attack.strike_ms, 100);
    ck_assert_int_eq(form->speed_mm_per_s, forms[i].speed_mm_per_s);
    ck_assert_int_eq(form->passes_grates, forms[i].passes_grates);
    ck_assert_int_eq(form->switch_cost, 20);
    ck_assert(!form->locked);
}

TEST(the_sector_opens_100_degrees_and_the_rect_is_a_metre_wide)
{
    const fs_rules *rules = loaded_rules("arena");
    ck_assert_int_eq(form_in(rules, "human")->attack.angle, 10000);
    ck_assert_int_eq(form_in(rules, "wolf")->attack.width_mm, 1000);
}

TEST(players_have_their_numbers)
{
    const fs_rules *rules = loaded_rules("arena");
    ck_assert_int_eq(rules->player.hp, 100);
    ck_assert_int_eq(rules->player.body_radius_mm, 400);
    ck_assert_int_eq(rules->player.critical_percent, 0);
    ck_assert(rules->player.revives);
    ck_assert_int_eq(rules->player.revive_ms, 3000);
    ck_assert(fs_text_is(rules->player.base_form, "human"));
    ck_assert_int_eq(rules->energy.max, 100);
    ck_assert_int_eq(rules->energy.regen_per_s, 5);
}

TEST(the_switch_has_its_times_and_floors)
{
    const fs_switch_rules *rules = &loaded_rules("arena")->switching;
    ck_assert_int_eq(rules->windup_ms, 250);
    ck_assert_int_eq(rules->switching_ms, 100);
    ck_assert_int_eq(rules->recovery_ms, 150);
    ck_assert_int_eq(rules->cooldown_ms, 300);
    ck_assert_int_eq(rules->buffer_ms, 100);
    ck_assert_int_eq(rules->windup_floor_ms, 100);
    ck_assert_int_eq(rules->cooldown_floor_ms, 150);
    ck_assert_int_eq(rules->cost_floor, 1);
}

TEST(each_step_of_a_switch_has_both_cues)
{
    const fs_cues *cues = &loaded_rules("arena")->switching.cues;
    const fs_cue *steps[] = {&cues->windup, &cues->switching, &cues->recovery, &cues->changed,
                             &cues->interrupted};
    for (size_t i = 0; i < FS_COUNT(steps); i++)
        ck_assert(steps[i]->gfx.size > 0 && steps[i]->sfx.size > 0);
}

static int64_t distance_from_zero(int32_t min, int32_t max)
{
    return min > 0 ? min : max < 0 ? -max : 0;
}

static void expect_some_and_none_within_12_m(const fs_box *boxes, size_t count)
{
    ck_assert_uint_gt(count, 0);
    for (size_t i = 0; i < count; i++) {
        int64_t x = distance_from_zero(boxes[i].min_x, boxes[i].max_x);
        int64_t z = distance_from_zero(boxes[i].min_z, boxes[i].max_z);
        ck_assert_int_gt(x * x + z * z, 12000 * 12000);
    }
}

TEST(the_map_is_40_m_square_with_an_open_middle)
{
    const fs_rules *rules = loaded_rules("arena");
    const fs_map *map = fs_rules_map(rules, rules->default_map);
    ck_assert(map->bounds.min_x == -20000 && map->bounds.max_x == 20000);
    ck_assert(map->bounds.min_z == -20000 && map->bounds.max_z == 20000);
    expect_some_and_none_within_12_m(map->walls.items, map->walls.count);
    expect_some_and_none_within_12_m(map->grates.items, map->grates.count);
}
