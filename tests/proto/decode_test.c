/* Which bytes count as one msgpack value. */
#include "data/decode.h"
#include "data/encode.h"
#include "proto/hex_bytes.h"
#include "support/test.h"

static fs_decoder decoder;
static msgpack_object value;
static fs_error error;

static void expect_refused(fs_bytes bytes, const char *reason)
{
    ck_assert(!fs_decode(&decoder, bytes, &value, &error));
    assert_contains(error.message, reason);
}

/* One of each format of the specification, apart from the ext types. */
static const char *const every_format[] = {
    "00",
    "7f",
    "e0",
    "ff",
    "c0",
    "c2",
    "c3",
    "cc 01",
    "cd 0001",
    "ce 00000001",
    "cf 0000000000000001",
    "d0 ff",
    "d1 ffff",
    "d2 ffffffff",
    "d3 ffffffffffffffff",
    "ca 3f800000",
    "cb 3ff0000000000000",
    "a0",
    "a2'hi'",
    "bf'0123456789012345678901234567890'",
    "d9 02'hi'",
    "da 0002'hi'",
    "db 00000002'hi'",
    "c4 02'hi'",
    "c5 0002'hi'",
    "c6 00000002'hi'",
    "90",
    "92 01 02",
    "9f 0102030405060708090a0b0c0d0e0f",
    "dc 0002 01 02",
    "dd 00000002 01 02",
    "80",
    "81 01 02",
    "de 0001 01 02",
    "df 00000001 01 02",
    "82 a1'a' 92 cd0100 81 a1'b' c0 a1'c' c4 01 c1",
};

TEST_EACH(a_value_ends_where_its_format_says, i, FS_COUNT(every_format))
{
    fs_bytes in = hex_bytes("%s 2a", every_format[i]);
    ck_assert_msg(fs_decode_next(&decoder, &in, &value, &error), "%s", error.message);
    ck_assert_uint_eq(in.size, 1);
    ck_assert(fs_decode(&decoder, in, &value, &error));
    ck_assert_uint_eq(value.via.u64, 42);
}

TEST_EACH(a_value_cut_at_any_byte_is_refused, i, FS_COUNT(every_format))
{
    fs_bytes whole = hex_bytes("%s", every_format[i]);
    for (size_t size = 0; size < whole.size; size++)
        expect_refused((fs_bytes){whole.data, size}, "cut short");
}

TEST(trailing_bytes_are_refused)
{
    expect_refused(hex_bytes("80 c0 c0"), "2 bytes follow");
}

TEST(a_count_that_the_bytes_cannot_hold_is_refused)
{
    static const char *const lies[] = {
        "dd ffffffff 01",  "df ffffffff 01 01", "df 80000000",    "dc ffff 01",
        "db ffffffff'hi'", "c6 ffffffff'hi'",   "91 dd ffffffff", "92 db fffffffb 01",
    };
    for (size_t i = 0; i < FS_COUNT(lies); i++)
        expect_refused(hex_bytes("%s", lies[i]), "cut short");
}

TEST(ext_types_and_the_unused_byte_are_refused)
{
    static const char *const refused[] = {
        "c1",
        "c7 01 05 00",
        "c8 0001 05 00",
        "c9 00000001 05 00",
        "d4 05 00",
        "d5 05 0000",
        "d6 ff 00000000",
        "d7 ff 0000000000000000",
        "d8 05'0123456789abcdef'",
    };
    for (size_t i = 0; i < FS_COUNT(refused); i++) {
        expect_refused(hex_bytes("%s", refused[i]), "not allowed");
        expect_refused(hex_bytes("81 a1'k' %s", refused[i]), "not allowed");
    }
}

static fs_bytes nested_arrays(size_t depth)
{
    static fs_buffer bytes;
    bytes.size = 0;
    memset(fs_buffer_extend(&bytes, depth), 0x91, depth);
    fs_encode_nil(&bytes);
    return fs_buffer_bytes(&bytes);
}

TEST(nesting_stops_at_32)
{
    ck_assert(fs_decode(&decoder, nested_arrays(32), &value, &error));
    expect_refused(nested_arrays(33), "more than 32 deep");
    expect_refused(nested_arrays(1000000), "more than 32 deep");
}

TEST(an_honest_count_has_a_limit_too)
{
    fs_buffer bytes = {0};
    fs_encode_array(&bytes, FS_DECODE_VALUES_MAX);
    memset(fs_buffer_extend(&bytes, FS_DECODE_VALUES_MAX), 0, FS_DECODE_VALUES_MAX);
    expect_refused(fs_buffer_bytes(&bytes), "holds more than");
    fs_buffer_free(&bytes);
}

TEST(a_document_of_too_many_values_is_refused_before_it_is_built)
{
    fs_buffer bytes = {0};
    fs_encode_array(&bytes, FS_DOCUMENT_VALUES_MAX);
    memset(fs_buffer_extend(&bytes, FS_DOCUMENT_VALUES_MAX), 0, FS_DOCUMENT_VALUES_MAX);
    fs_arena arena = {0};
    fs_node document;
    ck_assert(!fs_decode_document(fs_buffer_bytes(&bytes), &arena, &document, &error));
    assert_contains(error.message, "more than 4000000 values");
    ck_assert_ptr_null(arena.newest);
    fs_buffer_free(&bytes);
}

TEST(a_document_is_written_back_in_the_shortest_form)
{
    fs_arena arena = {0};
    fs_node document;
    fs_buffer out = {0};
    ck_assert(fs_decode_document(hex_bytes("de 0001 c4 01'k' dc 0004 d3 0000000000000100"
                                           " ca bf800000 c3 c5 0002'hi'"),
                                 &arena, &document, &error));
    fs_encode_node(&out, &document);
    fs_bytes shortest = hex_bytes("81 a1'k' 94 cd 0100 ff c3 a2'hi'");
    ck_assert_uint_eq(out.size, shortest.size);
    ck_assert_mem_eq(out.data, shortest.data, shortest.size);
    fs_buffer_free(&out);
    fs_arena_free(&arena);
}

TEST(a_document_has_only_text_keys_and_whole_numbers)
{
    fs_arena arena = {0};
    fs_node document;
    ck_assert(!fs_decode_document(hex_bytes("81 01 02"), &arena, &document, &error));
    assert_contains(error.message, "text keys");
    ck_assert(!fs_decode_document(hex_bytes("91 ca 3fc00000"), &arena, &document, &error));
    assert_contains(error.message, "whole numbers");
    fs_arena_free(&arena);
}
