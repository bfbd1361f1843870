/* The 15 edge cases of the form machine. */
#include "form_bench.h"
#include "support/story.h"

TEST(edge_case_01_only_idle_takes_a_request)
{
    given("0 ann spawn\n"
          "0 ann switch form=wolf\n"
          "5 ann switch form=mist\n"
          "16 ann switch form=mist\n"
          "22 ann switch form=mist\n");
    expect("switch_result", "0 ann switch_result result=success\n"
                            "5 ann switch_result result=on_cooldown\n"
                            "16 ann switch_result result=on_cooldown\n"
                            "22 ann switch_result result=on_cooldown\n");
}

TEST(edge_case_02_the_present_form_is_no_target)
{
    given("0 ann spawn form=wolf\n"
          "1 ann switch form=wolf\n");
    expect("switch_result phase", "1 ann switch_result result=invalid_target\n");
}

TEST(edge_case_03_a_hit_in_windup_wastes_the_energy)
{
    given_for(6, "0 ann spawn\n"
                 "0 ann switch form=wolf\n"
                 "5 ann damage amount=10\n");
    expect("hit switch_interrupted phase", "0 ann phase phase=windup\n"
                                           "5 ann hit hp=90\n"
                                           "5 ann switch_interrupted form=wolf\n"
                                           "5 ann phase phase=idle form=human ends_tick=5\n");
    ck_assert_int_eq(story_entity("ann")->energy, 80);
}

TEST(edge_case_04_nothing_hurts_while_switching)
{
    given("0 ann spawn\n"
          "0 ann switch form=wolf\n"
          "17 ann damage amount=1000000\n");
    expect("hit missed switch_interrupted form_changed", "17 ann missed reason=invulnerable\n"
                                                         "30 ann form_changed to=wolf\n");
}

TEST(edge_case_05_death_resets_the_machine_from_any_phase)
{
    static const fs_phase phases[] = {FS_PHASE_IDLE, FS_PHASE_WINDUP, FS_PHASE_SWITCHING,
                                      FS_PHASE_RECOVERY};
    for (size_t i = 0; i < FS_COUNT(phases); i++) {
        fs_entity *ann = bench_start_in(phases[i]);
        bench_die();
        ck_assert_int_eq(ann->phase, FS_PHASE_IDLE);
        ck_assert_ptr_eq(ann->form, bench_form("human"));
        ck_assert_int_eq(ann->energy, 0);
        ck_assert_int_eq(ann->cooldown_ticks, 0);
    }
}

TEST(edge_case_06_a_full_discount_still_costs_one)
{
    given("0 ann spawn\n"
          "0 ann modify cost_discount_percent=100\n"
          "1 ann switch form=wolf\n");
    expect("energy", "0 ann energy energy=100\n"
                     "1 ann energy energy=99\n");
}

TEST(edge_case_07_a_held_key_switches_and_spends_once)
{
    fs_buffer held = {0};
    fs_buffer_print(&held, "0 ann spawn\n");
    for (int tick = 1; tick <= 100; tick++)
        fs_buffer_print(&held, "%d ann switch form=wolf\n", tick);
    given((const char *)held.data);
    fs_buffer_free(&held);
    expect("phase energy", "0 ann energy energy=100\n"
                           "1 ann phase phase=windup\n"
                           "1 ann energy energy=80\n"
                           "16 ann phase phase=switching\n"
                           "22 ann phase phase=recovery\n"
                           "31 ann phase phase=idle\n");
}

TEST(edge_case_08_a_pause_freezes_even_a_timer_that_is_due)
{
    fs_entity *ann = bench_start_in(FS_PHASE_WINDUP);
    ann->phase_ticks = 0;
    bench_update(0);
    ck_assert_int_eq(ann->phase, FS_PHASE_WINDUP);
    ck_assert_str_eq(bench_events(), "");
}

TEST(edge_case_09_the_windup_stops_at_its_floor)
{
    given_for(7, "0 ann spawn\n"
                 "0 ann modify windup_delta_ms=-250\n"
                 "0 ann switch form=wolf\n");
    expect("phase", "0 ann phase phase=windup ends_tick=6\n"
                    "6 ann phase phase=switching\n");
}

TEST(edge_case_10_the_cooldown_stops_at_its_floor)
{
    given("0 ann spawn\n"
          "0 ann modify cooldown_delta_ms=-300\n"
          "0 ann switch form=wolf\n"
          "38 ann switch form=mist\n"
          "39 ann switch form=mist\n");
    expect("switch_result", "0 ann switch_result result=success\n"
                            "38 ann switch_result result=on_cooldown\n"
                            "39 ann switch_result result=success\n");
}

TEST(edge_case_11_switching_wins_a_tie_with_damage)
{
    given_for(16, "0 ann spawn\n"
                  "0 ann switch form=wolf\n"
                  "15 ann damage amount=10\n");
    expect("phase hit missed", "0 ann phase phase=windup\n"
                               "15 ann phase phase=switching\n"
                               "15 ann missed reason=invulnerable\n");
}

TEST(edge_case_12_the_first_request_of_a_tick_wins)
{
    given("0 ann spawn\n"
          "1 ann switch form=mist\n"
          "1 ann switch form=wolf\n");
    expect("switch_result form_changed", "1 ann switch_result form=mist result=success\n"
                                         "1 ann switch_result form=wolf result=on_cooldown\n"
                                         "31 ann form_changed to=mist\n");
}

TEST(edge_case_13_a_spike_skips_no_phase)
{
    bench_start_in(FS_PHASE_WINDUP);
    bench_update(5000);
    ck_assert_str_eq(bench_events(), "switching");
    bench_update(5000);
    ck_assert_str_eq(bench_events(), "recovery");
    bench_update(5000);
    ck_assert_str_eq(bench_events(), "changed:human>wolf idle");
    ck_assert_int_eq(bench_check("mist"), FS_SWITCH_ON_COOLDOWN);
}

TEST(edge_case_14_a_modifier_waits_for_the_next_switch)
{
    given("0 ann spawn\n"
          "0 ann switch form=wolf\n"
          "1 ann modify windup_delta_ms=-100 cooldown_delta_ms=-100\n"
          "48 ann switch form=mist\n");
    expect("phase", "0 ann phase phase=windup\n"
                    "15 ann phase phase=switching\n"
                    "21 ann phase phase=recovery\n"
                    "30 ann phase phase=idle ends_tick=48\n"
                    "48 ann phase phase=windup\n"
                    "57 ann phase phase=switching\n"
                    "63 ann phase phase=recovery\n"
                    "72 ann phase phase=idle ends_tick=84\n");
}

TEST(edge_case_15_the_latest_buffered_request_runs_once)
{
    given("0 ann spawn\n"
          "0 ann switch form=wolf\n"
          "25 ann switch form=human\n"
          "27 ann switch form=mist\n");
    expect("switch_result", "0 ann switch_result result=success\n"
                            "25 ann switch_result result=on_cooldown buffered=true\n"
                            "27 ann switch_result result=on_cooldown buffered=true\n"
                            "48 ann switch_result form=mist result=success buffered=false\n");
}
