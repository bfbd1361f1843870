/* Commands as a match records them. */
#include "proto/hex_bytes.h"
#include "record/payloads.h"
#include "support/test.h"

static fs_decoder decoder;
static fs_buffer encoded;
static fs_error error;

static bool decode(fs_bytes bytes, fs_command *command)
{
    msgpack_object array;
    ck_assert_msg(fs_decode(&decoder, bytes, &array, &error), "%s", error.message);
    return fs_command_decode(&array, command, &error);
}

static fs_bytes encode(const fs_command *command)
{
    encoded.size = 0;
    fs_command_encode(&encoded, command);
    return fs_buffer_bytes(&encoded);
}

static void set_to_extreme(const fs_field *field, void *arguments, bool is_highest)
{
    int32_t number = is_highest ? field->max : field->min;
    if (field->type == FS_FIELD_BOOL)
        number = is_highest;
    while (field->type == FS_FIELD_ENUM && is_highest && field->choices[number + 1])
        number++;
    /* Its own name, so that two swapped fields differ. */
    fs_text text = fs_text_of(is_highest || field->required ? field->name : "");
    ck_assert(fs_field_is_text(field) ? fs_field_set_text(field, arguments, text, &error)
                                      : fs_field_set_number(field, arguments, number, &error));
}

static bool is_same_argument(const fs_field *field, const void *a, const void *b)
{
    if (!fs_field_is_text(field))
        return fs_field_number(field, a) == fs_field_number(field, b);
    return fs_field_is_given(field, a) == fs_field_is_given(field, b) &&
           fs_text_compare(fs_field_text(field, a), fs_field_text(field, b)) == 0;
}

/* Between any two widths of number. */
static void expect_copy_with_seq(fs_command command)
{
    static const int32_t counts[] = {127, 128, 256, 65536};
    fs_buffer copy = {0};
    for (size_t i = 0; i < FS_COUNT(counts) * FS_COUNT(counts); i++) {
        command.entity = command.seq = counts[i / FS_COUNT(counts)];
        copy.size = 0;
        fs_command_copy_with_seq(&copy, encode(&command), counts[i % FS_COUNT(counts)]);
        command.seq = counts[i % FS_COUNT(counts)];
        if (encode(&command).size != copy.size || memcmp(encoded.data, copy.data, copy.size) != 0)
            ck_abort_msg("%s, case %zu", fs_command_layout(command.kind)->name, i);
    }
    fs_buffer_free(&copy);
}

/* Bit i of `given` says whether argument i is. Returns whether that makes a legal command. */
static bool round_trip(fs_command_kind kind, uint64_t given, bool is_highest)
{
    const fs_layout *layout = fs_command_layout(kind);
    fs_command sent = fs_command_of(kind, is_highest ? INT32_MAX : 0);
    sent.seq = is_highest ? 1 : INT32_MAX;
    sent.by_player = is_highest;
    for (size_t i = 0; i < layout->field_count; i++)
        if (given >> i & 1)
            set_to_extreme(&layout->fields[i], &sent.as, is_highest);

    fs_command got;
    bool is_legal = fs_layout_check_given(layout, &sent.as, &error);
    ck_assert_int_eq(decode(encode(&sent), &got), is_legal);
    if (!is_legal) {
        assert_contains(error.message, layout->name);
        return false;
    }
    ck_assert(got.kind == kind && got.entity == sent.entity && got.seq == sent.seq &&
              got.by_player == sent.by_player);
    for (size_t i = 0; i < layout->field_count; i++)
        ck_assert_msg(is_same_argument(&layout->fields[i], &sent.as, &got.as), "%s: %s",
                      layout->name, layout->fields[i].name);
    expect_copy_with_seq(sent);
    return true;
}

TEST_EACH(every_command_survives_a_round_trip, kind, FS_COMMAND_COUNT)
{
    int legal_count = 0;
    for (size_t i = 0; i <= fs_command_layout(kind)->field_count; i++) {
        uint64_t one = UINT64_C(1) << i;
        const uint64_t choices[] = {one, ~one, one - 1};
        for (size_t c = 0; c < FS_COUNT(choices); c++)
            legal_count += round_trip(kind, choices[c], false) + round_trip(kind, choices[c], true);
    }
    ck_assert_int_gt(legal_count, 0);
}

TEST(the_recorded_layout_never_changes)
{
    fs_command stop = fs_command_of(FS_COMMAND_MOVE, 7);
    stop.by_player = true;
    stop.seq = 9;
    stop.as.move.speed_percent = 0;
    ck_assert_uint_eq(encode(&stop).size, 6);
    ck_assert_mem_eq(encoded.data, hex_bytes("95 05 07 09 c0 00").data, 6);

    fs_command spawn = fs_command_of(FS_COMMAND_SPAWN, 1);
    ck_assert_uint_eq(encode(&spawn).size, 4);
    ck_assert_mem_eq(encoded.data, hex_bytes("93 00 01 00").data, 4);
}

static const struct {
    const char *hex;
    const char *reason;
} malformed[] = {
    {"80", "expected a command"},
    {"92 00 01", "expected a command"},
    {"93 cd ffff 01 00", "out of range"},
    {"93 00 ff 00", "out of range"},
    {"93 00 ce 80000000 00", "out of range"},
    {"93 00 01 ce 80000000", "out of range"},
    {"94 06 01 00 cd 8ca0", "face: facing: expected a whole number from 0 to 35999"},
    {"93 06 01 00", "face: facing: expected"},
    {"9f 06 01 00 000000000000000000000000", "face has too many arguments"},
};

TEST_EACH(a_malformed_command_is_refused, i, FS_COUNT(malformed))
{
    fs_command command;
    ck_assert(!decode(hex_bytes("%s", malformed[i].hex), &command));
    assert_contains(error.message, malformed[i].reason);
}

TEST(the_first_unknown_kind_is_refused)
{
    fs_command command;
    ck_assert(!decode(hex_bytes("93 cd %04x 01 00", 2 * FS_COMMAND_COUNT), &command));
}
