/* A core with more to send than it has time for. */
#include <stdlib.h>

#include "core/clock.h"
#include "support/host.h"

#define MS FS_NS_PER_MS

static host_peer *ann;
static uint64_t now_ns;
static int turns;

/* A step takes 2 ms, and a write `write_ns`. Ann gives each tick something to tell. */
static void serve_for(int seconds, uint64_t write_ns)
{
    uint64_t until_ns = now_ns + (uint64_t)seconds * FS_NS_PER_S;
    while (now_ns < until_ns) {
        size_t writes_before = ann->writes;
        peer_say(ann, "{'op':'face','facing':%d}", ++turns);
        uint64_t deadline_ns = host_advance_to(now_ns);
        now_ns += 2 * MS + (ann->writes - writes_before) * write_ns;
        now_ns = deadline_ns > now_ns ? deadline_ns : now_ns;
    }
}

static void start(void)
{
    host_def()->tick_hz = 50;
    host_start();
    ann = peer_join("r1", "ann");
    now_ns = 20 * MS;
}

TEST(the_send_rate_gives_way_before_the_tick_rate_and_comes_back)
{
    start();
    /* The steps leave 900 ms of each second, which is 25 writes. */
    serve_for(10, 36 * MS);
    fs_core_stats stats = host_stats();
    ck_assert_uint_eq(stats.dropped_ns, 0);
    ck_assert_int_le(labs((long)stats.ticks - (long)(now_ns / (20 * MS))), 4);
    ck_assert_int_le(abs(stats.send_hz - 25), 1);
    ck_assert_uint_eq(stats.skipped_sends, stats.ticks - ann->writes);
    ck_assert(stats.is_overloaded);

    serve_for(3, MS);
    ck_assert_int_eq(host_stats().send_hz, 50);
    ck_assert(!host_stats().is_overloaded);
    ck_assert_uint_eq(count_like(ann->events, "{'type':'faced'}"), turns);
    host_finish();
}

TEST(below_ten_sends_a_second_the_ticks_give_way)
{
    start();
    serve_for(10, 200 * MS);
    ck_assert_uint_gt(host_stats().dropped_ns, 0);
    ck_assert_uint_ge(ann->writes, host_stats().ticks / 5);
    host_finish();
}

TEST(a_low_send_rate_is_not_halved_to_below_ten)
{
    host_def()->send_hz = 15;
    start();
    serve_for(10, 200 * MS);
    ck_assert_uint_gt(host_stats().dropped_ns, 0);
    ck_assert_uint_ge(ann->writes, host_stats().ticks / 5);
    host_finish();
}

TEST(very_slow_ticks_are_an_overload_at_once_but_one_pause_is_none)
{
    start();
    serve_for(1, 0);
    now_ns += 60 * FS_NS_PER_S;
    host_advance_to(now_ns);
    ck_assert(!host_stats().is_overloaded);
    now_ns += FS_NS_PER_S;
    host_advance_to(now_ns);
    ck_assert(host_stats().is_overloaded);
    serve_for(2, 0);
    ck_assert(!host_stats().is_overloaded);
    host_finish();
}

TEST(the_time_that_each_thread_drops_is_counted)
{
    fs_core_stats total = {.dropped_ns = 2000 * MS};
    fs_core_stats_add(&total, &(fs_core_stats){.dropped_ns = 300 * MS});
    ck_assert_uint_eq(total.dropped_ns, 2300 * MS);
}
