/* WebSocket connections, under simulated time. */
#include "visitor.h"
#include "wire/frame.h"

#define BYTES(literal) ((fs_bytes)LITERAL_BYTES(literal))

static json_t *from_the_end(visitor *self, size_t back)
{
    json_t *messages = visitor_messages(self);
    ck_assert_uint_ge(json_array_size(messages), back);
    return json_array_get(messages, json_array_size(messages) - back);
}

static void assert_closed(visitor *self, int code, const char *reason)
{
    json_t *close = only_like(visitor_messages(self), "{'ws':'close'}");
    ck_assert_ptr_eq(close, from_the_end(self, 1));
    ck_assert_int_eq(object_int(close, "code"), code);
    ck_assert_str_eq(object_text(close, "reason"), reason);
}

static const char *assert_failed(visitor *self, const char *code, int close_code)
{
    ck_assert_str_eq(object_text(from_the_end(self, 2), "code"), code);
    assert_closed(self, close_code, code);
    return object_text(from_the_end(self, 2), "message");
}

/* Shared or private. */
static size_t event_count(visitor *self, const char *type)
{
    json_t *messages = visitor_messages(self);
    json_t *layouts = json_object_get(only_like(messages, "{'op':'layouts'}"), "events");
    size_t count = 0;
    for (size_t m = 0; m < json_array_size(messages); m++) {
        json_t *frame = json_array_get(messages, m);
        json_int_t kind = json_integer_value(json_array_get(frame, 0));
        for (size_t e = 2; kind <= 2 && e < json_array_size(frame); e++) {
            json_t *item = json_array_get(frame, e);
            json_t *number = json_array_get(item, kind == 2);
            json_t *layout = json_array_get(layouts, (size_t)json_integer_value(number));
            count += number && strcmp(json_string_value(json_array_get(layout, 0)), type) == 0;
        }
    }
    return count;
}

static int32_t first_facing(void)
{
    return fs_world_entity(fs_match_world(host_live_match("r1")), 1)->facing;
}

static void append_turns(fs_buffer *out, int first, int last)
{
    for (int i = first; i <= last; i++) {
        char command[64];
        snprintf(command, sizeof command, "{'op':'face','facing':%d,'seq':%d}", 100 * i, i);
        ws_append_json(out, command);
    }
}

TEST(f12_a_join_byte_by_byte_then_fifty_and_a_half_commands_in_one_read)
{
    visitors_start();
    fs_buffer bytes = {0};
    fs_buffer_print(&bytes, "GET / HTTP/1.1\r\nHost: a\r\n" WS_UPGRADE WS_VERSION WS_KEY "\r\n");
    ws_append_json(&bytes, "{'op':'join','protocol':1,'room':'r1'}");
    visitor *ann = visitor_connect();
    for (size_t i = 0; i < bytes.size; i++)
        visitor_send(ann, (fs_bytes){bytes.data + i, 1});
    host_run(1);
    only_like(visitor_messages(ann), "{'op':'welcome'}");

    bytes.size = 0;
    append_turns(&bytes, 1, 51);
    visitor_send(ann, (fs_bytes){bytes.data, bytes.size - 15});
    host_run(1);
    ck_assert_int_eq(first_facing(), 5000);
    visitor_send(ann, (fs_bytes){bytes.data + bytes.size - 15, 15});
    host_run(1);
    ck_assert_int_eq(first_facing(), 5100);
    fs_buffer_free(&bytes);
    visitors_finish();
}

/* Messages of every length form, in fragments, with pings among them. */
TEST(f12_any_split_of_the_bytes_gives_the_same_answers)
{
    visitors_start();
    fs_buffer bytes = {0};
    fs_buffer_print(&bytes, "GET / HTTP/1.1\r\nHost: a\r\n" WS_UPGRADE WS_VERSION WS_KEY "\r\n");
    for (int id = 1; id <= 6; id++) {
        char ping[8192];
        snprintf(ping, sizeof ping, "{'op':'ping','pad':'%0*d'}", id % 3 * id * 500, 0);
        ws_append_json(&bytes, ping);
        ws_append(&bytes, WS_BINARY, BYTES("\x81\xa2op"));
        ws_append(&bytes, WS_MORE, BYTES(""));
        ws_append(&bytes, WS_FINAL | WS_PING, (fs_bytes){(uint8_t[]){7, (uint8_t)id}, 2});
        ws_append(&bytes, WS_FINAL | WS_MORE, BYTES("\xa4ping"));
    }
    for (size_t step = 1; step < 2 * bytes.size; step += 1 + step / 2) {
        visitor *ann = visitor_connect();
        for (size_t at = 0; at < bytes.size; at += step)
            visitor_send(
                ann, (fs_bytes){bytes.data + at, step < bytes.size - at ? step : bytes.size - at});
        ck_assert_uint_eq(count_like(visitor_messages(ann), "{'op':'pong'}"), 12);
        ck_assert_str_eq(objects_column(objects_like(ann->messages, "{'ws':'pong'}"), "hex"),
                         "0701 0702 0703 0704 0705 0706");
        ck_assert_msg(!ann->adapter.reader.progress && !ann->adapter.opening,
                      "an idle connection holds a buffer");
    }
    fs_buffer_free(&bytes);
    visitors_finish();
}

TEST(f13_connection_is_a_list_and_case_does_not_matter)
{
    visitors_start();
    visitor *ann = visitor_ask("GET /any/path?x=1 HTTP/1.1\r\nhost: localhost\r\n"
                               "connection: keep-alive, UPGRADE\r\nupgrade: WebSocket\r\n"
                               "sec-websocket-version: 13 \r\n"
                               "sec-websocket-key:dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n");
    visitor_say(ann, "{'op':'ping'}");
    only_like(visitor_messages(ann), "{'op':'pong'}");
    visitors_finish();
}

TEST(f14_a_command_in_three_fragments_with_a_ping_applies_once)
{
    visitors_start();
    visitor *ann = visitor_join("'room':'r1'");
    visitor_send_frame(ann, WS_BINARY, BYTES("\x82\xa2op\xa6swi"));
    visitor_send_frame(ann, WS_FINAL | WS_PING, BYTES("hi!"));
    only_like(visitor_messages(ann), "{'ws':'pong','hex':'686921'}");
    visitor_send_frame(ann, WS_MORE, BYTES("tch\244form"));
    host_run(5);
    ck_assert_uint_eq(event_count(ann, "phase"), 0);
    visitor_send_frame(ann, WS_FINAL | WS_MORE, BYTES("\xa4wolf"));
    host_run(200);
    /* Windup, switching, recovery and idle. */
    ck_assert_uint_eq(event_count(ann, "phase"), 4);
    ck_assert_uint_eq(event_count(ann, "switch_result"), 1);
    visitors_finish();
}

static const int endless_frames[] = {WS_MORE, WS_FINAL | WS_PING, WS_FINAL | WS_PONG};

TEST_EACH(frames_that_never_reach_the_core_count_as_a_flood, i, FS_COUNT(endless_frames))
{
    host_def()->limits.commands_per_s = 10;
    visitors_start();
    visitor *ann = visitor_upgrade();
    /* Two seconds at ten times the rate, with this one. */
    visitor_send_frame(ann, WS_BINARY, BYTES(""));
    for (int sent = 1; sent < 200; sent++)
        visitor_send_frame(ann, endless_frames[i], BYTES(""));
    ck_assert_uint_eq(count_like(visitor_messages(ann), "{'op':'error'}"), 0);
    visitor_send_frame(ann, endless_frames[i], BYTES(""));
    only_like(visitor_messages(ann), "{'op':'error','code':'rate_limited'}");
    visitors_finish();
}

TEST_EACH(f14_the_limit_is_on_the_whole_message, excess, 2)
{
    /* A ping with a string that fills the rest. */
    static uint8_t message[FS_FRAME_BYTES_MAX + 1] = "\x82\xa2op\xa4ping\xa1x\xda";
    size_t size = FS_FRAME_BYTES_MAX + (size_t)excess;
    fs_put_big_endian(message + 12, 2, size - 14);
    visitors_start();
    visitor *ann = visitor_upgrade();
    visitor_send_frame(ann, WS_BINARY, (fs_bytes){message, 6000});
    visitor_send_frame(ann, WS_MORE, (fs_bytes){message + 6000, 6000});
    visitor_send_frame(ann, WS_FINAL | WS_MORE, (fs_bytes){message + 12000, size - 12000});
    if (excess)
        assert_contains(assert_failed(ann, "frame_too_large", 1009), "16385 bytes");
    else
        only_like(visitor_messages(ann), "{'op':'pong'}");
    visitors_finish();
}

static void answer_pings(visitor *self, size_t *seen)
{
    for (json_t *messages = visitor_messages(self); *seen < json_array_size(messages); ++*seen) {
        json_t *message = json_array_get(messages, *seen);
        if (!json_object_get(message, "hex"))
            continue;
        fs_buffer pong = {0};
        ws_append_pong(&pong, message);
        visitor_send(self, fs_buffer_bytes(&pong));
        fs_buffer_free(&pong);
    }
}

TEST(f15_pongs_keep_a_spectator_for_five_minutes_and_silence_ends_it)
{
    visitors_start();
    visitor *ann = visitor_join("'room':'r1','role':'spectator'");
    size_t seen = 0;
    for (int second = 0; second < 300; second++) {
        size_t writes = ann->writes;
        host_run(60);
        ck_assert_uint_gt(ann->writes, writes);
        answer_pings(ann, &seen);
    }
    ck_assert_uint_ge(count_like(ann->messages, "{'ws':'ping'}"), 299);
    host_run((FS_SILENCE_S_MAX - 1) * 60);
    ck_assert_uint_eq(count_like(visitor_messages(ann), "{'ws':'close'}"), 0);
    host_run(3 * 60);
    assert_failed(ann, "timeout", 1008);
    visitors_finish();
}

TEST(a_tick_is_one_write_even_with_a_ping)
{
    visitors_start();
    visitor *ann = visitor_join("'room':'r1'");
    for (int tick = 1; tick <= 130; tick++) {
        fs_buffer turn = {0};
        append_turns(&turn, tick, tick);
        visitor_send(ann, fs_buffer_bytes(&turn));
        fs_buffer_free(&turn);
        size_t writes = ann->writes;
        host_run(1);
        ck_assert_uint_eq(ann->writes, writes + 1);
    }
    ck_assert_uint_ge(count_like(visitor_messages(ann), "{'ws':'ping'}"), 2);
    visitors_finish();
}

/* A mask of zeros leaves the payload as it is. */
static const struct {
    fs_bytes bytes;
    const char *code;
    int close_code;
    const char *cause;
} faults[] = {
    {LITERAL_BYTES("\x81\x82\0\0\0\0{}"), "text_frame", 1003, "binary"},
    {LITERAL_BYTES("\x01\x81\0\0\0\0\xff"), "text_frame", 1003, "binary"},
    {LITERAL_BYTES("\x82\xff\x7f\xff\xff\xff\xff\xff\xff\xff\0\0\0\0x"), "frame_too_large", 1009,
     "the limit is 16384"},
    {LITERAL_BYTES("\x82\x01\x80"), "bad_frame", 1002, "must be masked"},
    {LITERAL_BYTES("\xc2\x80\0\0\0\0"), "bad_frame", 1002, "reserved bit"},
    {LITERAL_BYTES("\x83\x80\0\0\0\0"), "bad_frame", 1002, "opcode 3"},
    {LITERAL_BYTES("\x8b\x80\0\0\0\0"), "bad_frame", 1002, "opcode 11"},
    {LITERAL_BYTES("\x80\x80\0\0\0\0"), "bad_frame", 1002, "continues no message"},
    {LITERAL_BYTES("\x02\x80\0\0\0\0\x82\x80\0\0\0\0"), "bad_frame", 1002, "inside another"},
    {LITERAL_BYTES("\x09\x80\0\0\0\0"), "bad_frame", 1002, "fragmented"},
    {LITERAL_BYTES("\x89\xfe\0\x7e"), "bad_frame", 1002, "over 125 bytes"},
    {LITERAL_BYTES("\x82\xfe\0\x01"), "bad_frame", 1002, "shortest form"},
    {LITERAL_BYTES("\x88\x81\0\0\0\0\x03"), "bad_frame", 1002, "no valid code"},
    {LITERAL_BYTES("\x88\x82\0\0\0\0\x03\xed"), "bad_frame", 1002, "no valid code"},
    {LITERAL_BYTES("\x82\x80\0\0\0\0"), "bad_frame", 1008, ""},
    {LITERAL_BYTES("\x82\x86\0\0\0\0\x81\xa2op\xa1x"), "unknown_op", 1008, "\"x\""},
};

TEST_EACH(a_fault_gets_an_error_and_then_a_close, i, FS_COUNT(faults))
{
    visitors_start();
    visitor *ann = visitor_join("'room':'r1'");
    visitor_send(ann, faults[i].bytes);
    visitor_say(ann, "{'op':'ping'}");
    host_run(2);
    assert_contains(assert_failed(ann, faults[i].code, faults[i].close_code), faults[i].cause);
    ck_assert_uint_eq(count_like(ann->messages, "{'op':'pong'}"), 0);
    visitors_finish();
}

static const struct {
    fs_bytes payload;
    int code;
} closes[] = {{LITERAL_BYTES(""), 0},
              {LITERAL_BYTES("\x03\xe9"), 1001},
              {LITERAL_BYTES("\x0f\xa0so long"), 4000}};

TEST_EACH(a_close_is_echoed_and_nothing_follows_it, i, FS_COUNT(closes))
{
    visitors_start();
    visitor *ann = visitor_join("'room':'r1'");
    visitor_send_frame(ann, WS_FINAL | WS_CLOSE, closes[i].payload);
    visitor_say(ann, "{'op':'ping'}");
    host_run(120);
    assert_closed(ann, closes[i].code, "");
    ck_assert(ann->has_ended);
    visitors_finish();
}

TEST(a_leave_closes_normally_and_waits_for_the_answer)
{
    visitors_start();
    visitor *ann = visitor_join("'room':'r1'");
    visitor_say(ann, "{'op':'leave'}");
    visitor_send_frame(ann, WS_FINAL | WS_PING, BYTES("late"));
    ck_assert(!ann->has_ended);
    visitor_send_frame(ann, WS_FINAL | WS_CLOSE, BYTES("\x03\xe8"));
    assert_closed(ann, 1000, "");
    ck_assert(ann->has_ended);
    visitors_finish();
}

TEST(a_server_that_stops_is_going_away)
{
    visitors_start();
    visitor *ann = visitor_join("'room':'r1'");
    fs_core_stop(host_core());
    assert_failed(ann, "shutting_down", 1001);
    visitors_finish();
}

TEST(a_full_server_says_so_over_the_websocket)
{
    host_def()->limits.connections = 1;
    visitors_start();
    visitor_ask("GET / HT");
    assert_failed(visitor_upgrade(), "server_full", 1008);
    visitors_finish();
}
