/* What a client sends counts by its meaning, however it is packed or split. */
#include "support/host.h"

#define MOVE(dir) LITERAL_BYTES("\x82\xa2op\xa4move\xa3\x64ir" dir)

static const fs_bytes moves_at_9000[] = {
    MOVE("\xcd\x23\x28"),
    MOVE("\xd1\x23\x28"),
    MOVE("\xd3\0\0\0\0\0\0\x23\x28"),
    MOVE("\xcf\0\0\0\0\0\0\x23\x28"),
    MOVE("\xca\x46\x0c\xa0\0"),
    MOVE("\xcb\x40\xc1\x94\0\0\0\0\0"),
};

TEST_EACH(f9_a_number_is_read_by_its_value, i, FS_COUNT(moves_at_9000))
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    peer_send_payload(ann, moves_at_9000[i]);
    host_run(1);
    only_like(ann->events, "{'type':'moved','vx':5000,'vz':0}");
    host_finish();
}

static const fs_bytes bad_moves[] = {
    MOVE("\xcb\x7f\xf8\0\0\0\0\0\0"),   /* NaN */
    MOVE("\xcb\x7f\xf0\0\0\0\0\0\0"),   /* infinity */
    MOVE("\xcb\x3f\xf8\0\0\0\0\0\0"),   /* 1.5 */
    MOVE("\xcd\x8c\xa0"),               /* 36000 */
    MOVE("\xff"),                       /* -1 */
    MOVE("\xd2\x80\0\0\0"),             /* -2^31 */
    MOVE("\xcf\0\0\0\x01\0\0\x23\x28"), /* 2^32 + 9000 */
    MOVE("\xcf\x80\0\0\0\0\0\x23\x28"), /* 2^63 + 9000 */
    MOVE("\xa1\x39"),                   /* "9" */
    MOVE("\xc3"),                       /* true */
};

TEST_EACH(f9_a_value_that_does_not_fit_is_named, i, FS_COUNT(bad_moves))
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    peer_send_payload(ann, bad_moves[i]);
    assert_peer_failed(ann, "bad_field");
    assert_contains(ann->session.error.message, "dir: expected a whole number from 0 to 35999");
    host_finish();
}

#define JOIN(room) LITERAL_BYTES("\x83\xa2op\xa4join\xa8protocol\x01\xa4room" room)

static const fs_bytes joins_of_r1[] = {
    JOIN("\xc4\x02r1"),
    JOIN("\xda\0\x02r1"),
    JOIN("\xdb\0\0\0\x02r1"),
    LITERAL_BYTES("\x83\xc4\x02op\xc4\x04join\xc4\x08protocol\x01\xc5\0\x04room\xc4\x02r1"),
};

TEST_EACH(f11_any_packing_of_a_name_reaches_the_same_room, i, FS_COUNT(joins_of_r1))
{
    host_start();
    host_peer *ann = peer_join("r1", "ann");
    host_peer *bob = peer_connect();
    peer_send_payload(bob, joins_of_r1[i]);
    host_run(1);
    only_like(peer_frames(bob), "{'op':'welcome','match':'%s'}", ann->session.match.text);
    host_finish();
}

static const fs_bytes unclean_joins[] = {JOIN("\xa2r\xff"), JOIN("\xc4\x02r\xc3"), JOIN("\xa3r\0x"),
                                         JOIN("\xa3r\x1b[")};

TEST_EACH(f11_text_that_is_not_clean_utf8_is_named, i, FS_COUNT(unclean_joins))
{
    host_start();
    host_peer *ann = peer_connect();
    peer_send_payload(ann, unclean_joins[i]);
    assert_peer_failed(ann, "bad_field");
    assert_contains(ann->session.error.message, "room");
    host_finish();
}

TEST(unknown_keys_are_ignored_and_nil_is_absent)
{
    host_start();
    host_peer *ann = peer_try_join("'room':'竞技场','name':'Zoë','map':null,'later':{'a':[1,2]}");
    only_like(ann->snapshot, "{'type':'entity','name':'Zoë'}");
    host_finish();
}

TEST(f12_a_join_by_the_byte_then_fifty_and_a_half_commands_in_one_read)
{
    host_start();
    host_peer *ann = peer_connect();
    fs_buffer bytes = {0};
    json_frames_append(&bytes, "{'op':'join','protocol':1,'room':'r1'}");
    for (size_t i = 0; i < bytes.size; i++)
        peer_send(ann, (fs_bytes){bytes.data + i, 1});

    bytes.size = 0;
    for (int facing = 1; facing <= 51; facing++) {
        char command[64];
        snprintf(command, sizeof command, "{'op':'face','facing':%d}", facing);
        json_frames_append(&bytes, command);
    }
    peer_send(ann, (fs_bytes){bytes.data, bytes.size - 9});
    host_run(3);
    ck_assert_uint_eq(count_like(ann->events, "{'type':'faced'}"), 50);
    peer_send(ann, (fs_bytes){bytes.data + bytes.size - 9, 9});
    host_run(1);
    json_t *turns = objects_like(ann->events, "{'type':'faced'}");
    for (int i = 0; i < 51; i++)
        ck_assert_int_eq(object_int(json_array_get(turns, i), "facing"), i + 1);
    fs_buffer_free(&bytes);
    host_finish();
}

TEST(a_frame_of_exactly_the_limit_is_read)
{
    static uint8_t ping[16 * 1024] = "\x82\xa2op\xa4ping\xa1x\xc5";
    enum { LENGTH_AT = 12 };
    fs_put_big_endian(ping + LENGTH_AT, 2, sizeof ping - LENGTH_AT - 2);
    host_start();
    host_peer *ann = peer_connect();
    peer_send_payload(ann, (fs_bytes){ping, sizeof ping});
    only_like(peer_frames(ann), "{'op':'pong'}");
    host_finish();
}
