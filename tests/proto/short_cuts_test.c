/* What is read and written without msgpack-c must be what msgpack-c would give. */
#include "base/hash.h"
#include "data/encode.h"
#include "data/small_values.h"
#include "support/test.h"

/* Mostly tags and the edges of numbers, so that many runs of them make a value. */
static uint8_t draw_byte(uint64_t *random)
{
    static const uint8_t likely[] = {0x00, 0x01, 0x7f, 0x80, 0x81, 0x82, 0x90, 0x91,
                                     0x92, 0x93, 0xa0, 0xa2, 0xc0, 0xc2, 0xc3, 0xcc,
                                     0xcd, 0xce, 0xd0, 0xd1, 0xd2, 0xe0, 0xff};
    uint32_t roll = fs_random_below(random, FS_COUNT(likely) + 4);
    return roll < FS_COUNT(likely) ? likely[roll] : (uint8_t)fs_random_next(random);
}

TEST(a_small_value_is_read_as_the_library_reads_it)
{
    enum { TRIES = 200000, BYTES_MAX = 40 };
    msgpack_zone *zone = msgpack_zone_new(2048);
    uint64_t random = 1;
    int taken = 0;
    for (int i = 0; i < TRIES; i++) {
        uint8_t bytes[BYTES_MAX];
        size_t size = fs_random_below(&random, BYTES_MAX + 1);
        /* At the end of the array, where a sanitizer sees a read past them. */
        uint8_t *start = bytes + BYTES_MAX - size;
        for (size_t at = 0; at < size; at++)
            start[at] = draw_byte(&random);
        fs_bytes in = {start, size};
        msgpack_object ours;
        msgpack_object theirs;
        msgpack_zone_clear(zone);
        bool is_taken = fs_small_value_take(zone, &in, &ours);
        taken += is_taken;
        bool agrees = is_taken ? msgpack_unpack((const char *)start, size - in.size, NULL, zone,
                                                &theirs) == MSGPACK_UNPACK_SUCCESS &&
                                     msgpack_object_equal(ours, theirs)
                               : in.size == size;
        if (!agrees)
            ck_abort_msg("try %d", i);
    }
    ck_assert_int_gt(taken, TRIES / 2);
    msgpack_zone_free(zone);
}

TEST(numbers_lists_and_text_are_written_as_the_library_writes_them)
{
    static const char letters[64] = "text";
    fs_buffer ours = {0};
    msgpack_sbuffer theirs = {0};
    msgpack_packer packer = {&theirs, msgpack_sbuffer_write};
    for (size_t bit = 0; bit < 63; bit++) {
        const int64_t edge = INT64_C(1) << bit;
        const int64_t numbers[] = {edge - 1, edge, -edge, -edge - 1, INT64_MIN, INT64_MAX};
        for (size_t i = 0; i < FS_COUNT(numbers); i++) {
            fs_encode_int(&ours, numbers[i]);
            msgpack_pack_int64(&packer, numbers[i]);
        }
        fs_encode_array(&ours, bit);
        msgpack_pack_array(&packer, bit);
        fs_encode_text(&ours, (fs_text){letters, bit});
        msgpack_pack_str(&packer, bit);
        msgpack_pack_str_body(&packer, letters, bit);
    }
    ck_assert_uint_eq(ours.size, theirs.size);
    ck_assert_mem_eq(ours.data, theirs.data, ours.size);
    fs_buffer_free(&ours);
    msgpack_sbuffer_destroy(&theirs);
}
