/* Decimals from 0 to 1, as packs write them. */
#include "schema/fraction.h"
#include "support/test.h"

static const struct {
    const char *text;
    int64_t ten_thousandths;
} fractions[] = {
    {"0", 0},         {"1", 10000},   {"1.0", 10000},     {"0.25", 2500},
    {".5", 5000},     {"0.00004", 0}, {"0.00005", 1},     {"0.66666666666666663", 6667},
    {"2.5E-1", 2500}, {"1e-05", 0},   {"0.01e+2", 10000}, {"500e-3", 5000},
};

TEST_EACH(a_fraction_is_rounded_to_four_places, i, FS_COUNT(fractions))
{
    int64_t parts = -1;
    ck_assert(fs_fraction_read(fs_text_of(fractions[i].text), &parts));
    ck_assert_int_eq(parts, fractions[i].ten_thousandths);
}

static const char *const faults[] = {
    "",    ".",   "-0.5",  "1.0001", "2",   "2500", "0.5.0",
    "0,5", "25%", "0.2e1", "1e",     "1e-", "e1",   "1e99999999999999999999"};

TEST_EACH(anything_else_is_refused, i, FS_COUNT(faults))
{
    int64_t parts;
    ck_assert(!fs_fraction_read(fs_text_of(faults[i]), &parts));
}
