/* The 36 acceptance criteria of the form machine. Times are in milliseconds. */
#include "form_bench.h"

static const fs_attack_style *attack_as(const char *form)
{
    fs_entity *ann = bench_start();
    bench_request(form);
    while (ann->phase != FS_PHASE_IDLE)
        bench_update(ann->phase_ticks);
    return &ann->form->attack;
}

TEST(criterion_01_an_accepted_request_starts_the_windup)
{
    fs_entity *ann = bench_start();
    ck_assert_int_eq(bench_request("wolf"), FS_SWITCH_SUCCESS);
    ck_assert_int_eq(ann->phase, FS_PHASE_WINDUP);
    ck_assert_int_eq(ann->phase_ticks, 250);
}

TEST(criterion_02_a_spent_windup_becomes_switching)
{
    fs_entity *ann = bench_start_in(FS_PHASE_WINDUP);
    ann->phase_ticks = 0;
    bench_update(16);
    ck_assert_int_eq(ann->phase, FS_PHASE_SWITCHING);
    ck_assert_int_eq(ann->phase_ticks, 100);
}

TEST(criterion_03_spent_switching_becomes_recovery)
{
    fs_entity *ann = bench_start_in(FS_PHASE_SWITCHING);
    ann->phase_ticks = 0;
    bench_update(16);
    ck_assert_int_eq(ann->phase, FS_PHASE_RECOVERY);
    ck_assert_int_eq(ann->phase_ticks, 150);
}

TEST(criterion_04_a_spent_recovery_becomes_idle_with_a_cooldown)
{
    fs_entity *ann = bench_start_in(FS_PHASE_RECOVERY);
    ann->phase_ticks = 0;
    bench_update(16);
    ck_assert_int_eq(ann->phase, FS_PHASE_IDLE);
    ck_assert_int_eq(ann->cooldown_ticks, 300);
    bench_update(299);
    ck_assert_int_eq(bench_check("mist"), FS_SWITCH_ON_COOLDOWN);
    bench_update(1);
    ck_assert_int_eq(bench_check("mist"), FS_SWITCH_SUCCESS);
}

TEST(criterion_05_a_step_past_the_cooldown_leaves_it_at_zero)
{
    fs_entity *ann = bench_start_cooling(50);
    bench_update(60);
    ck_assert_int_eq(ann->cooldown_ticks, 0);
    ck_assert_int_eq(bench_check("mist"), FS_SWITCH_SUCCESS);
}

TEST(criterion_06_a_request_in_the_cooldown_is_refused)
{
    fs_entity *ann = bench_start();
    ann->cooldown_ticks = 100;
    ck_assert_int_eq(bench_request("wolf"), FS_SWITCH_ON_COOLDOWN);
    ck_assert_int_eq(ann->phase, FS_PHASE_IDLE);
}

TEST(criterion_07_too_little_energy_is_refused_and_kept)
{
    fs_entity *ann = bench_start();
    ann->energy = 19;
    ck_assert_int_eq(bench_request("wolf"), FS_SWITCH_INSUFFICIENT_ENERGY);
    ck_assert_int_eq(ann->phase, FS_PHASE_IDLE);
    ck_assert_int_eq(ann->energy, 19);
}

TEST(criterion_08_the_present_form_is_no_target)
{
    fs_entity *ann = bench_start();
    ck_assert_int_eq(bench_request("human"), FS_SWITCH_INVALID_TARGET);
    ck_assert_int_eq(ann->phase, FS_PHASE_IDLE);
}

TEST(criterion_09_a_request_while_switching_is_refused)
{
    fs_entity *ann = bench_start_in(FS_PHASE_SWITCHING);
    ck_assert_int_eq(bench_request("wolf"), FS_SWITCH_ON_COOLDOWN);
    ck_assert_int_eq(ann->phase, FS_PHASE_SWITCHING);
    ck_assert_int_eq(ann->phase_ticks, 100);
}

TEST(criterion_10_an_interruption_refunds_nothing)
{
    fs_entity *ann = bench_start_in(FS_PHASE_WINDUP);
    ck_assert_int_eq(ann->energy, 80);
    bench_interrupt();
    ck_assert_int_eq(ann->phase, FS_PHASE_IDLE);
    ck_assert_int_eq(ann->energy, 80);
    ck_assert_str_eq(bench_events(), "interrupted:wolf idle");
}

TEST(criterion_11_switching_ignores_hits_and_interruptions)
{
    fs_entity *ann = bench_start_in(FS_PHASE_SWITCHING);
    bench_hit(10);
    ck_assert_str_eq(bench_events(), "");
    bench_interrupt();
    ck_assert_str_eq(bench_events(), "");
    ck_assert_int_eq(ann->phase, FS_PHASE_SWITCHING);
    ck_assert_int_eq(ann->phase_ticks, 100);
    ck_assert_int_eq(ann->hp, 100);
}

TEST(criterion_12_recovery_ignores_hits)
{
    fs_entity *ann = bench_start_in(FS_PHASE_RECOVERY);
    bench_hit(10);
    ck_assert_str_eq(bench_events(), "");
    ck_assert_int_eq(ann->phase, FS_PHASE_RECOVERY);
    ck_assert_int_eq(ann->phase_ticks, 150);
    ck_assert_int_eq(ann->hp, 100);
}

TEST(criterion_13_the_last_millisecond_of_windup_ends_before_a_hit)
{
    fs_entity *ann = bench_start_in(FS_PHASE_WINDUP);
    bench_update(249);
    ck_assert_int_eq(ann->phase, FS_PHASE_WINDUP);
    ck_assert_int_eq(ann->phase_ticks, 1);
    bench_update(1);
    bench_hit(10);
    ck_assert_int_eq(ann->phase, FS_PHASE_SWITCHING);
    ck_assert_int_eq(ann->hp, 100);
}

TEST(criterion_14_the_human_attacks_in_a_sector)
{
    const fs_attack_style *style = attack_as("human");
    ck_assert_int_eq(style->shape, FS_SHAPE_SECTOR);
    ck_assert_int_eq(style->angle, 10000);
    ck_assert_int_eq(style->range_mm, 3000);
    ck_assert_int_eq(style->damage, 18);
    ck_assert_int_eq(style->interval_ms, 400);
    ck_assert_int_eq(style->max_targets, 1);
}

TEST(criterion_15_the_wolf_attacks_in_a_rect)
{
    const fs_attack_style *style = attack_as("wolf");
    ck_assert_int_eq(style->shape, FS_SHAPE_RECT);
    ck_assert_int_eq(style->width_mm, 1000);
    ck_assert_int_eq(style->range_mm, 5000);
    ck_assert_int_eq(style->damage, 22);
    ck_assert_int_eq(style->interval_ms, 600);
    ck_assert_int_eq(style->max_targets, 3);
}

TEST(criterion_16_the_mist_attacks_in_a_circle)
{
    const fs_attack_style *style = attack_as("mist");
    ck_assert_int_eq(style->shape, FS_SHAPE_CIRCLE);
    ck_assert_int_eq(style->range_mm, 3800);
    ck_assert_int_eq(style->damage, 8);
    ck_assert_int_eq(style->interval_ms, 800);
    ck_assert_int_eq(style->max_targets, 20);
}

TEST(criterion_17_the_new_form_is_announced_before_idle)
{
    bench_start_in(FS_PHASE_RECOVERY);
    bench_update(150);
    ck_assert_str_eq(bench_events(), "changed:human>wolf idle");
}

TEST(criterion_18_windup_is_announced)
{
    bench_start();
    bench_request("wolf");
    ck_assert_str_eq(bench_events(), "success windup");
}

TEST(criterion_19_switching_is_announced)
{
    bench_start_in(FS_PHASE_WINDUP);
    bench_update(250);
    ck_assert_str_eq(bench_events(), "switching");
}

TEST(criterion_20_recovery_is_announced)
{
    bench_start_in(FS_PHASE_SWITCHING);
    bench_update(100);
    ck_assert_str_eq(bench_events(), "recovery");
}

TEST(criterion_21_idle_is_announced_once)
{
    bench_start_in(FS_PHASE_RECOVERY);
    bench_update(149);
    ck_assert_str_eq(bench_events(), "");
    bench_update(1);
    ck_assert_str_eq(bench_events(), "changed:human>wolf idle");
    bench_update(300);
    ck_assert_str_eq(bench_events(), "");
}

TEST(criterion_22_an_interruption_names_the_form_being_entered)
{
    bench_start();
    bench_request("mist");
    bench_interrupt();
    ck_assert_str_eq(bench_events(), "interrupted:mist idle");
}

TEST(criterion_23_windup_moves_at_half_speed)
{
    fs_entity *ann = bench_start_in(FS_PHASE_WINDUP);
    ck_assert(fs_forms_can_move(ann));
    ck_assert_int_eq(fs_forms_speed_percent(ann), 50);
}

TEST(criterion_24_windup_cannot_attack)
{
    ck_assert(fs_forms_can_attack(bench_start()));
    ck_assert(!fs_forms_can_attack(bench_start_in(FS_PHASE_WINDUP)));
}

TEST(criterion_25_switching_cannot_move)
{
    ck_assert(!fs_forms_can_move(bench_start_in(FS_PHASE_SWITCHING)));
}

TEST(criterion_26_switching_cannot_be_damaged)
{
    ck_assert(!fs_forms_can_be_damaged(bench_start_in(FS_PHASE_SWITCHING)));
}

TEST(criterion_27_recovery_cannot_be_damaged)
{
    ck_assert(!fs_forms_can_be_damaged(bench_start_in(FS_PHASE_RECOVERY)));
}

TEST(criterion_28_a_windup_at_the_floor_ends_in_one_step_of_100_ms)
{
    with_rules("switch: {windup_ms: 100}");
    fs_entity *ann = bench_start_in(FS_PHASE_WINDUP);
    bench_update(100);
    ck_assert_int_eq(ann->phase, FS_PHASE_SWITCHING);
    ck_assert_int_eq(ann->phase_ticks, 100);
}

TEST(criterion_29_a_cooldown_at_the_floor_still_runs)
{
    with_rules("switch: {cooldown_ms: 150}");
    fs_entity *ann = bench_start_in(FS_PHASE_RECOVERY);
    bench_update(150);
    ck_assert_int_eq(ann->cooldown_ticks, 150);
    bench_update(149);
    ck_assert_int_eq(bench_check("mist"), FS_SWITCH_ON_COOLDOWN);
    bench_update(1);
    ck_assert_int_eq(bench_check("mist"), FS_SWITCH_SUCCESS);
}

TEST(criterion_30_death_in_windup_leaves_an_idle_human)
{
    fs_entity *ann = bench_start_cooling(0);
    ck_assert_int_eq(bench_request("mist"), FS_SWITCH_SUCCESS);
    bench_hit(100);
    ck_assert_int_eq(ann->phase, FS_PHASE_IDLE);
    ck_assert_ptr_eq(ann->form, bench_form("human"));
    ck_assert_int_eq(ann->energy, 0);
    ck_assert_str_eq(bench_events(), "changed:wolf>human idle");
}

TEST(criterion_31_a_step_of_no_time_changes_nothing)
{
    fs_entity *ann = bench_start_in(FS_PHASE_WINDUP);
    bench_update(0);
    ck_assert_int_eq(ann->phase, FS_PHASE_WINDUP);
    ck_assert_int_eq(ann->phase_ticks, 250);
    ck_assert_str_eq(bench_events(), "");
}

TEST(criterion_32_a_step_longer_than_the_windup_makes_one_transition)
{
    fs_entity *ann = bench_start_in(FS_PHASE_WINDUP);
    bench_update(300);
    ck_assert_int_eq(ann->phase, FS_PHASE_SWITCHING);
    ck_assert_int_eq(ann->phase_ticks, 100);
    ck_assert_str_eq(bench_events(), "switching");
}

TEST(criterion_33_the_second_request_of_a_frame_is_refused)
{
    fs_entity *ann = bench_start();
    ck_assert_int_eq(bench_request("wolf"), FS_SWITCH_SUCCESS);
    ck_assert_int_eq(bench_request("wolf"), FS_SWITCH_ON_COOLDOWN);
    ck_assert_int_eq(ann->phase, FS_PHASE_WINDUP);
    ck_assert_int_eq(ann->phase_ticks, 250);
}

TEST(criterion_34_a_buffered_request_runs_after_the_cooldown)
{
    fs_entity *ann = bench_start();
    bench_request("mist");
    bench_update(250);
    bench_update(100);
    bench_update(50);
    bench_request("wolf");
    ck_assert_str_eq(bench_events(), "on_cooldown:buffered");
    bench_update(100);
    bench_update(299);
    ck_assert_int_eq(ann->phase, FS_PHASE_IDLE);
    bench_update(1);
    ck_assert_str_eq(bench_events(), "success windup");
    ck_assert_ptr_eq(ann->target_form, bench_form("wolf"));
}

TEST(criterion_35_the_buffer_keeps_only_the_latest_request)
{
    fs_entity *ann = bench_start_cooling(0);
    bench_request("human");
    bench_update(250);
    bench_update(100);
    bench_update(50);
    bench_request("wolf");
    bench_request("mist");
    bench_update(100);
    bench_update(300);
    ck_assert_str_eq(bench_events(), "success windup");
    ck_assert_ptr_eq(ann->target_form, bench_form("mist"));
    ck_assert_ptr_null(ann->buffered_form);
}

TEST(criterion_36_a_request_in_the_cooldown_is_not_buffered)
{
    fs_entity *ann = bench_start_cooling(300);
    bench_request("mist");
    ck_assert_str_eq(bench_events(), "on_cooldown");
    bench_update(300);
    ck_assert_str_eq(bench_events(), "");
    ck_assert_int_eq(ann->phase, FS_PHASE_IDLE);
}
