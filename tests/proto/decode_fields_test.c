/* A msgpack map read into a message: by value, whatever encoding the sender's library chose. */
#include "data/decode.h"
#include "proto/hex_bytes.h"
#include "support/test.h"

static const char *const moods[] = {"calm", "wild", NULL};

#define SAMPLE_FIELDS(FIELD)                                                                       \
    FIELD(INT, dir, .min = -100, .max = 35999)                                                     \
    FIELD(BOOL, loud, .required = false)                                                           \
    FIELD(ENUM, mood, .choices = moods)                                                            \
    FIELD(TEXT, name, .max = 8)

typedef struct sample {
    SAMPLE_FIELDS(FS_DECLARE)
} sample;

static FS_DEFINE_LAYOUT(sample_layout, sample, (.name = "sample"), SAMPLE_FIELDS(FS_DESCRIBE));

static fs_decoder decoder;
static fs_error error;

static bool decode(fs_bytes bytes, sample *message)
{
    msgpack_object map;
    ck_assert_msg(fs_decode(&decoder, bytes, &map, &error), "%s", error.message);
    return fs_decode_fields(sample_layout(), &map, message, &error);
}

static sample accepted(fs_bytes bytes)
{
    sample message;
    ck_assert_msg(decode(bytes, &message), "%s", error.message);
    return message;
}

static void expect_refused(fs_bytes bytes, const char *reason)
{
    sample message;
    ck_assert(!decode(bytes, &message));
    assert_contains(error.message, reason);
}

static const struct {
    const char *hex;
    int32_t value;
} numbers[] = {
    {"05", 5},
    {"cc 05", 5},
    {"d0 05", 5},
    {"cd 2328", 9000},
    {"ce 00002328", 9000},
    {"cf 0000000000002328", 9000},
    {"d1 2328", 9000},
    {"d2 00002328", 9000},
    {"d3 0000000000002328", 9000},
    {"ca 460ca000", 9000},
    {"cb 40c1940000000000", 9000},
    {"fe", -2},
    {"d0 fe", -2},
    {"d1 fffe", -2},
    {"d2 fffffffe", -2},
    {"d3 fffffffffffffffe", -2},
    {"ca c0000000", -2},
    {"cb c000000000000000", -2},
    {"cb 8000000000000000", 0},
    {"d0 9c", -100},
    {"cd 8c9f", 35999},
};

TEST_EACH(a_number_counts_by_its_value, i, FS_COUNT(numbers))
{
    ck_assert_int_eq(accepted(hex_bytes("81 a3'dir' %s", numbers[i].hex)).dir, numbers[i].value);
}

static const char *const bad_numbers[] = {
    "cb 7ff8000000000000", /* NaN */
    "ca 7f800000",         /* infinity */
    "cb fff0000000000000", /* -infinity */
    "ca 3fc00000",         /* 1.5 */
    "cb 7fefffffffffffff", /* the largest double */
    "cd 8ca0",             /* one too many */
    "d0 9b",               /* one too few */
    "cf 0000000100000005", /* 5, if cut to 32 bits */
    "cf ffffffffffffffff", /* -1, if taken as signed */
    "d2 80000000",         /* the mark of an absent number */
    "d3 8000000000000000",
    "a1'5'",
    "c3",
    "91 05",
    "80",
};

TEST_EACH(a_bad_number_is_named_with_its_range, i, FS_COUNT(bad_numbers))
{
    expect_refused(hex_bytes("81 a3'dir' %s", bad_numbers[i]),
                   "dir: expected a whole number from -100 to 35999, got ");
}

static const char *const headers_of_four_bytes[] = {"a4",    "d9 04",   "da 0004",    "db 00000004",
                                                    "c4 04", "c5 0004", "c6 00000004"};

TEST_EACH(keys_and_text_may_be_any_str_or_bin, i, FS_COUNT(headers_of_four_bytes))
{
    const char *header = headers_of_four_bytes[i];
    sample message = accepted(
        hex_bytes("82 %s'name' %s'a狼' %s'mood' %s'wild'", header, header, header, header));
    ck_assert(fs_text_is(message.name, "a狼"));
    ck_assert_int_eq(message.mood, 1);
}

static const char *const bad_text[] = {
    "02 c328",     /* a lead byte with no follower */
    "01 80",       /* a follower with no lead byte */
    "02 e78b",     /* cut short */
    "02 c0af",     /* overlong */
    "03 eda080",   /* a surrogate */
    "04 f4908080", /* past U+10FFFF */
    "03 610062",   /* NUL */
    "02 1b5b",     /* a terminal escape */
};

TEST_EACH(text_that_is_not_clean_utf8_is_refused, i, FS_COUNT(bad_text))
{
    expect_refused(hex_bytes("81 a4'name' d9 %s", bad_text[i]), "name: expected valid UTF-8");
    expect_refused(hex_bytes("81 a4'name' c4 %s", bad_text[i]), "name: expected valid UTF-8");
}

TEST(text_is_limited_in_bytes)
{
    ck_assert_uint_eq(accepted(hex_bytes("81 a4'name' a8'12345678'")).name.size, 8);
    expect_refused(hex_bytes("81 a4'name' a9'狼狼狼'"), "name: expected text of 0 to 8 bytes");
    expect_refused(hex_bytes("81 a4'name' 05"), "name: expected text");
}

TEST(a_flag_may_be_a_boolean_or_0_or_1)
{
    ck_assert_int_eq(accepted(hex_bytes("81 a4'loud' c3")).loud, true);
    ck_assert_int_eq(accepted(hex_bytes("81 a4'loud' c2")).loud, false);
    ck_assert_int_eq(accepted(hex_bytes("81 a4'loud' 01")).loud, true);
    expect_refused(hex_bytes("81 a4'loud' 02"), "loud: expected true or false");
}

TEST(a_choice_goes_by_name)
{
    expect_refused(hex_bytes("81 a4'mood' a3'sad'"), "mood: expected one of calm, wild");
    expect_refused(hex_bytes("81 a4'mood' 01"), "mood: expected one of calm, wild");
}

TEST(nil_is_absent_but_empty_text_is_not)
{
    sample message = accepted(hex_bytes("82 a3'dir' c0 a4'name' c0"));
    ck_assert_int_eq(message.dir, FS_ABSENT);
    ck_assert_int_eq(message.loud, FS_ABSENT);
    ck_assert_ptr_null(message.name.bytes);
    ck_assert_ptr_nonnull(accepted(hex_bytes("81 a4'name' a0")).name.bytes);
}

TEST(unknown_keys_are_ignored)
{
    sample message = accepted(hex_bytes("84 a1'x' 81 a3'dir' 01 07 c0 a3'dir' 05 a4'dir'00 09"));
    ck_assert_int_eq(message.dir, 5);
}

TEST(a_repeated_key_is_refused_in_any_encoding)
{
    expect_refused(hex_bytes("82 a3'dir' 01 a3'dir' 01"), "dir: given twice");
    expect_refused(hex_bytes("82 a3'dir' c0 c4 03'dir' 02"), "dir: given twice");
}

TEST(only_a_map_is_a_message)
{
    expect_refused(hex_bytes("92 a3'dir' 05"), "expected a map");
}
