/* Reading numbers, and keeping text harmless. */
#include "base/error.h"
#include "support/test.h"

TEST(whole_numbers_are_read_in_their_usual_spellings)
{
    static const struct {
        const char *text;
        int64_t number;
    } cases[] = {{"0", 0},
                 {"-0", 0},
                 {"+400", 400},
                 {"-17", -17},
                 {"007", 7},
                 {"400.0", 400},
                 {"0.000", 0},
                 {"5000.000", 5000},
                 {"0x41", 65},
                 {"0xbF", 191},
                 {"9223372036854775807", INT64_MAX},
                 {"0x7fffffffffffffff", INT64_MAX}};
    for (size_t i = 0; i < FS_COUNT(cases); i++) {
        int64_t number = 1;
        ck_assert_msg(fs_text_to_number(fs_text_of(cases[i].text), &number), "%s", cases[i].text);
        ck_assert_int_eq(number, cases[i].number);
    }
}

TEST(anything_doubtful_is_no_number)
{
    static const char *const cases[] = {"",
                                        "-",
                                        "+-1",
                                        ".0",
                                        "1.5",
                                        "1.0.0",
                                        "5.000",
                                        "1,000",
                                        "1e3",
                                        "0x",
                                        "0x1g",
                                        "-0x10",
                                        "0x1.0",
                                        "0x8000000000000000",
                                        " 1",
                                        "1 ",
                                        "1/",
                                        "1:",
                                        "９",
                                        "9223372036854775808",
                                        "18446744073709551617"};
    for (size_t i = 0; i < FS_COUNT(cases); i++) {
        int64_t number;
        ck_assert_msg(!fs_text_to_number(fs_text_of(cases[i]), &number), "%s", cases[i]);
    }
}

TEST(bits_are_digits_up_to_the_largest_64_bit_value)
{
    uint64_t bits;
    ck_assert(fs_text_to_bits(fs_text_of("18446744073709551615"), &bits));
    ck_assert_uint_eq(bits, UINT64_MAX);
    ck_assert(!fs_text_to_bits(fs_text_of("18446744073709551616"), &bits));
    ck_assert(!fs_text_to_bits(fs_text_of("-1"), &bits));
    ck_assert(!fs_text_to_bits(fs_text_of(NULL), &bits));
}

TEST(a_slice_is_read_no_further_than_its_size)
{
    int64_t number;
    ck_assert(fs_text_to_number((fs_text){"123.5", 2}, &number));
    ck_assert_int_eq(number, 12);
    ck_assert(fs_text_is((fs_text){"wolfish", 4}, "wolf"));
    ck_assert(!fs_text_is_clean((fs_text){"火", 2}));
}

TEST(text_sorts_by_bytes_with_prefixes_first)
{
    static const char *const sorted[] = {"", "Z", "a", "ab", "b", "火"};
    for (size_t i = 1; i < FS_COUNT(sorted); i++) {
        ck_assert_int_lt(fs_text_compare(fs_text_of(sorted[i - 1]), fs_text_of(sorted[i])), 0);
        ck_assert_int_gt(fs_text_compare(fs_text_of(sorted[i]), fs_text_of(sorted[i - 1])), 0);
    }
}

TEST(clean_text_is_valid_utf8_that_cannot_steer_a_terminal)
{
    static const char *const unclean[] = {
        "a\nb",         "\x1b[2J",          "\x7f",      "\xc2\x9b", /* Controls. */
        "\xe2\x80\xa8",                                              /* A line separator. */
        "\x80",         "\xe7\x81",         "\xe7\x81z", "\xff",     /* Broken sequences. */
        "\xc0\xaf",     "\xe0\x80\xaf",                              /* Overlong ones. */
        "\xed\xa0\x80", "\xf4\x90\x80\x80", /* A surrogate, and past the last code point. */
    };
    ck_assert(fs_text_is_clean(fs_text_of("Zoë 火球 🐺")));
    ck_assert(!fs_text_is_clean((fs_text){"a\0b", 3}));
    const char right_to_left_override[] = {'\xe2', '\x80', '\xae'};
    ck_assert(!fs_text_is_clean((fs_text){right_to_left_override, 3}));
    for (size_t i = 0; i < FS_COUNT(unclean); i++)
        ck_assert_msg(!fs_text_is_clean(fs_text_of(unclean[i])), "case %zu", i);
}

TEST(an_error_is_one_clean_line)
{
    fs_error error;
    fs_error_set(&error, "got %s", "火\n\xff");
    fs_error_prepend(&error, "line %d: ", 3);
    fs_error_append(&error, ".");
    ck_assert_str_eq(error.message, "line 3: got 火?\?.");
}

TEST(a_long_error_is_cut_without_leaving_half_a_character)
{
    fs_error error = {0};
    fs_error_set(&error, "x");
    for (size_t i = 0; i < sizeof error.message; i++)
        fs_error_append(&error, "火");
    ck_assert_uint_eq(strlen(error.message), sizeof error.message - 1);
    ck_assert(fs_text_is_clean(fs_text_of(error.message)));
}
