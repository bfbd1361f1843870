/* When ticks run. */
#include "core/clock.h"
#include "support/host.h"

#define MS FS_NS_PER_MS

/* A loop whose timer counts whole milliseconds, and whose ticks each take `work_ns`. */
static uint64_t serve(uint64_t now_ns, uint64_t until_ns, uint64_t work_ns)
{
    while (now_ns < until_ns) {
        uint64_t deadline_ns = host_advance_to(now_ns);
        now_ns += work_ns;
        if (deadline_ns > now_ns)
            now_ns += (deadline_ns - now_ns + MS - 1) / MS * MS;
    }
    return now_ns;
}

static const int32_t rates[] = {60, 10, 144};

TEST_EACH(f1_ten_minutes_have_exactly_their_ticks, i, FS_COUNT(rates))
{
    host_def()->tick_hz = rates[i];
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    serve(0, 600 * FS_NS_PER_S, 5 * MS);
    ck_assert_int_eq(ann->session.tick_hz, rates[i]);
    ck_assert_int_eq(host_next_tick("r1"), 600 * rates[i]);
    ck_assert_uint_eq(host_stats().dropped_ns, 0);
    host_finish();
}

TEST(no_tick_runs_before_its_deadline)
{
    host_def()->tick_hz = 50;
    host_start();
    ck_assert_uint_eq(host_advance_to(0), 20 * MS);
    ck_assert_uint_eq(host_advance_to(20 * MS - 1), 20 * MS);
    ck_assert_uint_eq(host_stats().ticks, 1);
    ck_assert_uint_eq(host_advance_to(20 * MS), 40 * MS);
    ck_assert_uint_eq(host_stats().ticks, 2);
    host_finish();
}

TEST(f2_a_short_stall_is_caught_up_with_sockets_served_between_ticks)
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    /* Ticks 1 to 12 are due by 200 ms. */
    for (int tick = 1; tick <= 12; tick++) {
        peer_say(ann, "{'op':'face','facing':%d}", tick);
        ck_assert_int_eq(host_advance_to(200 * MS) > 200 * MS, tick == 12);
    }
    for (int tick = 1; tick <= 12; tick++)
        only_like(ann->events, "{'type':'faced','facing':%d,'tick':%d}", tick, tick);
    ck_assert_uint_eq(host_stats().dropped_ns, 0);
    host_finish();
}

TEST(f2_a_long_freeze_is_dropped_and_reported_and_leaves_no_gap)
{
    host_def()->tick_hz = 50;
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    peer_say(ann, "{'op':'switch','form':'wolf'}");
    ck_assert_uint_eq(host_advance_to(5020 * MS), 5040 * MS);
    ck_assert_uint_eq(host_stats().dropped_ns, 5000 * MS);
    ck_assert_uint_eq(host_stats().worst_lateness_ns, 5000 * MS);
    host_run(30);
    /* At 50 Hz the three phases last 13, 5 and 8 ticks. */
    ck_assert_str_eq(objects_column(objects_like(ann->events, "{'type':'phase'}"), "tick"),
                     "1 14 19 27");
    host_finish();
}

TEST(f2_ticks_that_cost_too_much_never_build_a_debt_past_the_limit)
{
    host_start();
    peer_join("r1", "ann");
    uint64_t now_ns = serve(0, 30 * FS_NS_PER_S, 20 * MS);
    uint64_t ticks = host_stats().ticks;
    uint64_t accounted_ns = ticks * FS_NS_PER_S / 60 + host_stats().dropped_ns;
    ck_assert_uint_le(accounted_ns, now_ns);
    ck_assert_uint_ge(accounted_ns, now_ns - FS_CATCH_UP_NS_MAX - 20 * MS);
    ck_assert_uint_eq(ticks, 30 * 50);
    host_finish();
    ck_assert_int_eq(journal_verify(journal_at(0)).ticks, 30 * 50);
}

TEST(rooms_are_spread_over_the_slices_of_a_tick_and_empty_slices_are_skipped)
{
    static const char *const rooms[] = {"a", "b", "c"};
    host_def()->tick_hz = 50;
    host_def()->slices = 4;
    host_start();
    for (size_t i = 0; i < FS_COUNT(rooms); i++)
        peer_say(peer_connect(), "{'op':'join','protocol':1,'room':'%s'}", rooms[i]);
    for (int tick = 0; tick < 100; tick++) {
        for (int i = 0; i < 3; i++) {
            ck_assert_int_eq(host_next_tick(rooms[i]), tick);
            uint64_t due_ns = (uint64_t)(20 * tick + 5 * i) * MS;
            ck_assert_uint_eq(host_advance_to(due_ns), due_ns + (i == 2 ? 10 : 5) * MS);
            ck_assert_int_eq(host_next_tick(rooms[i]), tick + 1);
        }
    }
    ck_assert_uint_eq(host_stats().ticks, 100);
    ck_assert_uint_eq(host_stats().worst_lateness_ns, 0);
    ck_assert_int_eq(journal_at(2)->committed_ticks, 100);
    host_finish();
}
