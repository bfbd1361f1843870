/* The formulas of docs/netcode.md. The server runs at 100 Hz, and its clock reads as the client's.
 */
#include "client/clocks.h"

#include "support/test.h"

static fs_clocks clocks;

#define assert_ms(seconds, ms) ck_assert_double_eq_tol(1000 * (seconds), ms, 0.01)

static void wait_ms(double ms)
{
    fs_clocks_advance(&clocks, clocks.now_s + ms / 1000, 0);
}

static void start(void)
{
    wait_ms(10100);
    fs_clocks_start(&clocks, 1005, 100, 2, 10);
}

static void exchange(int up_ms, int down_ms)
{
    int32_t id = fs_clocks_ping(&clocks);
    int32_t server_us = (int32_t)(clocks.now_s * 1e6 + 0.5) + up_ms * 1000;
    wait_ms(up_ms + down_ms);
    fs_clocks_pong(&clocks, id, server_us / 10000, server_us % 10000);
}

static void settle_at_50_ms(void)
{
    start();
    for (int i = 0; i < 16; i++)
        exchange(50, 50);
}

TEST(the_welcome_stands_in_for_a_pong)
{
    start();
    assert_ms(clocks.lead_s, 50 + 10 + 60);
    assert_ms(clocks.lag_s, -50 - 20);
    wait_ms(5);
    ck_assert_int_eq(clocks.command_tick, 1023);
    ck_assert_int_eq(fs_floor_count(fs_clocks_view(&clocks)), 1003);
    fs_clocks_advance(&clocks, clocks.now_s, 1030);
    ck_assert_int_eq(clocks.command_tick, 1031);
}

TEST(the_margins_follow_the_spread_but_not_one_straggler)
{
    settle_at_50_ms();
    exchange(70, 80);
    assert_ms(clocks.wanted_lead_s, 70 + 10 + 10);
    assert_ms(clocks.wanted_lag_s, -80 - 20);
    exchange(900, 900);
    assert_ms(clocks.wanted_lead_s, 50 + 75 + 10);
    assert_ms(clocks.wanted_lag_s, -50 - 50 - 20);
}

TEST(a_clock_slides_by_a_tenth_and_jumps_when_far_off)
{
    settle_at_50_ms();
    assert_ms(clocks.lead_s, 60);
    exchange(90, 50);
    wait_ms(100);
    assert_ms(clocks.lead_s, 70);
    for (int i = 0; i < 9; i++)
        exchange(1000, 50);
    wait_ms(1);
    assert_ms(clocks.lead_s, 1000 + 75 + 10);
}

TEST_EACH(a_change_of_route_starts_a_burst_of_pings, i, 3)
{
    static const int up_ms[] = {55, 61, 19};
    settle_at_50_ms();
    exchange(up_ms[i], 50);
    assert_ms(fs_clocks_next_ping_s(&clocks) - clocks.last_ping_s, i == 0 ? 1000 : 50);
}
