/* The percentiles that bots report. */
#include "bots/histogram.h"

#include "base/hash.h"
#include "bots/report.h"
#include "core/clock.h"
#include "support/test.h"

static fs_histogram histogram;

TEST(an_empty_histogram_gives_0)
{
    ck_assert_double_eq(fs_histogram_ms(&histogram, 50), 0);
    ck_assert_double_eq(fs_histogram_ms(&histogram, 100), 0);
}

TEST(a_percentile_is_never_below_the_truth_nor_1_percent_above)
{
    for (uint64_t ms = 1; ms <= 1000; ms++)
        fs_histogram_add(&histogram, ms * FS_NS_PER_MS);
    for (unsigned percentile = 1; percentile < 100; percentile++) {
        ck_assert_double_ge(fs_histogram_ms(&histogram, percentile), percentile * 10.0);
        ck_assert_double_le(fs_histogram_ms(&histogram, percentile), percentile * 10.1);
    }
    ck_assert_double_eq(fs_histogram_ms(&histogram, 100), 1000);
}

TEST(it_holds_from_microseconds_to_days)
{
    uint64_t random = 1;
    for (unsigned bits = 0; bits < 40; bits++) {
        uint64_t us = (UINT64_C(1) << bits) + fs_random_next(&random) % (UINT64_C(1) << bits);
        histogram = (fs_histogram){0};
        fs_histogram_add(&histogram, us * 1000);
        fs_histogram_add(&histogram, us * 4000);
        ck_assert_double_ge(fs_histogram_ms(&histogram, 50), (double)us / 1000);
        ck_assert_double_le(fs_histogram_ms(&histogram, 50), (double)us / 1000 * 1.01);
    }
}

TEST(the_bots_have_fallen_behind_once_more_than_1_percent_of_commands_go_late)
{
    static fs_bots_report report;
    for (int i = 0; i < 99; i++)
        fs_histogram_add(&report.send_lag, FS_NS_PER_MS);
    fs_histogram_add(&report.send_lag, FS_NS_PER_S);
    ck_assert(!fs_bots_fell_behind(&report));
    fs_histogram_add(&report.send_lag, FS_NS_PER_S);
    ck_assert(fs_bots_fell_behind(&report));
}
