/* `formshift bots --verify`, through a relay that tampers with what the server sends. */
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "bots/digest.h"
#include "data/decode.h"
#include "data/encode.h"
#include "schema/event.h"
#include "support/loopback.h"
#include "support/program.h"
#include "websocket/framing.h"
#include "wire/array_frames.h"

/* The relay does each to one bot, once. */
typedef enum tampering { NONE, CHANGE_SHARED, DROP_SHARED, DROP_PRIVATE, BOTS } tampering;

typedef struct relayed {
    tampering tampering;
    bool is_websocket;
    int bot;
    int server;
    bool is_past_handshake;
    fs_buffer unread;
    fs_websocket_reader reader;
    int entity;
    int tampered_tick; /* 0 until then. */
    /* The bot has spoken since, and will read on until it is answered. */
    bool must_read_it;
} relayed;

static fs_decoder decoder;
static fs_error error;

/* A frame is [kind, tick, items...], and a shared event is [type, entity, fields...]. */
static bool tamper(tampering how, msgpack_object_array *frame)
{
    uint64_t kind = frame->ptr[0].via.u64;
    if (how == NONE || kind != (how == DROP_PRIVATE ? FS_ARRAY_PRIVATE : FS_ARRAY_EVENTS_LAST))
        return false;
    for (uint32_t i = 2; i < frame->size; i++) {
        msgpack_object *item = &frame->ptr[i];
        if (item->type != MSGPACK_OBJECT_ARRAY || item->via.array.size < 3 ||
            (how != DROP_PRIVATE && item->via.array.ptr[0].via.u64 != FS_EVENT_MOVED))
            continue;
        if (how == CHANGE_SHARED)
            item->via.array.ptr[2].via.i64 ^= 1;
        else
            memmove(item, item + 1, (--frame->size - i) * sizeof *item);
        return true;
    }
    return false;
}

static void pass_frame(relayed *link, fs_bytes payload, fs_buffer *out)
{
    msgpack_object frame;
    ck_assert(fs_decode(&decoder, payload, &frame, &error));
    if (link->entity == 0)
        link->entity = object_int(json_frames_read_payload(payload), "entity");
    if (frame.type == MSGPACK_OBJECT_ARRAY && link->tampered_tick == 0 &&
        tamper(link->tampering, &frame.via.array))
        link->tampered_tick = (int)frame.via.array.ptr[1].via.u64;
    fs_buffer encoded = {0};
    fs_encode_object(&encoded, &frame);
    if (link->is_websocket)
        fs_websocket_write(out, FS_WEBSOCKET_SERVER, FS_WEBSOCKET_BINARY,
                           fs_buffer_bytes(&encoded));
    else
        json_frames_append_payload(out, fs_buffer_bytes(&encoded));
    fs_buffer_free(&encoded);
}

static void unwrap_websocket(relayed *link, fs_bytes in, fs_buffer *out)
{
    /* The server says nothing more until the bot has read the handshake and joined. */
    if (!link->is_past_handshake) {
        fs_buffer_append(out, in.data, in.size);
        link->is_past_handshake = in.size >= 4 && memcmp(in.data + in.size - 4, "\r\n\r\n", 4) == 0;
        return;
    }
    for (;;) {
        fs_websocket_message message =
            fs_websocket_read(&link->reader, FS_WEBSOCKET_CLIENT, &in, &error);
        if (message.kind != FS_WEBSOCKET_BINARY)
            return;
        fs_buffer_append(&link->unread, message.bytes.data, message.bytes.size);
    }
}

static void pass_to_bot(relayed *link, fs_bytes bytes)
{
    fs_buffer out = {0};
    if (link->is_websocket)
        unwrap_websocket(link, bytes, &out);
    else
        fs_buffer_append(&link->unread, bytes.data, bytes.size);
    fs_bytes in = fs_buffer_bytes(&link->unread);
    for (fs_bytes payload; fs_frame_take(&in, &payload, &error) == FS_FRAME_WHOLE;)
        pass_frame(link, payload, &out);
    fs_buffer_drop_front(&link->unread, link->unread.size - in.size);
    /* It may have left. */
    (void)send(link->bot, out.data, out.size, MSG_NOSIGNAL);
    fs_buffer_free(&out);
}

/* False once either side has closed. */
static bool pass_on(relayed *link, int from)
{
    uint8_t bytes[4096];
    ssize_t size = recv(from, bytes, sizeof bytes, 0);
    if (size > 0 && from == link->server)
        pass_to_bot(link, (fs_bytes){bytes, (size_t)size});
    else if (size > 0)
        loopback_write(link->server, (fs_bytes){bytes, (size_t)size});
    link->must_read_it |= from == link->bot && link->tampered_tick > 0;
    return size > 0;
}

static bool has_tampered_with_all(const relayed *links)
{
    for (size_t i = NONE + 1; i < BOTS; i++)
        if (!links[i].must_read_it)
            return false;
    return links[NONE].entity != 0;
}

/* Stops the bots once each has been tampered with, and goes on until they have left. */
static void relay(relayed *links, const program *bots)
{
    struct pollfd sockets[2 * BOTS];
    for (size_t i = 0; i < FS_COUNT(sockets); i++)
        sockets[i] =
            (struct pollfd){.fd = i % 2 ? links[i / 2].server : links[i / 2].bot, .events = POLLIN};
    bool is_stopping = false;
    for (size_t open = BOTS; open > 0;) {
        ck_assert_int_gt(poll(sockets, FS_COUNT(sockets), 60000), 0);
        for (size_t i = 0; i < FS_COUNT(sockets); i++) {
            relayed *link = &links[i / 2];
            if (sockets[i].fd < 0 || !sockets[i].revents || pass_on(link, sockets[i].fd))
                continue;
            close(link->bot);
            close(link->server);
            sockets[i].fd = sockets[i ^ 1].fd = -1;
            open--;
        }
        if (!is_stopping && has_tampered_with_all(links)) {
            is_stopping = true;
            ck_assert_int_eq(kill(bots->pid, SIGINT), 0);
        }
    }
}

static void assert_tampering_is_named(const relayed *link, const char *log)
{
    fs_error_set(&error, "entity %d of match", link->entity);
    const char *line = strstr(log, error.message);
    ck_assert_msg(!line == (link->tampering == NONE), "entity %d: %s", link->entity, log);
    if (!line)
        return;
    char *rest = strstr(line, "in ticks ");
    ck_assert_ptr_nonnull(rest);
    ck_assert_int_le(strtol(rest + strlen("in ticks "), &rest, 10), link->tampered_tick);
    ck_assert_int_ge(strtol(rest + strlen(" to "), NULL, 10), link->tampered_tick);
}

static const struct {
    const char *server_flags;
    bool is_websocket;
} setups[] = {{"", false}, {"", true}, {"--send-hz 20", false}};

TEST_EACH(each_tampered_stream_is_an_error_and_the_untouched_one_is_not, i, FS_COUNT(setups))
{
    /* So fast that attacks are refused, which only their sender hears of. */
    scratch_write("busy.yaml", "commands_per_s: 40\nmix: {move: 1, attack: 1}\n");
    program *server = program_serve(setups[i].server_flags);
    int port;
    int listener = loopback_bind(&port);
    ck_assert_int_eq(listen(listener, BOTS), 0);
    program *bots = program_start("bots --connect 127.0.0.1:%d --clients %d --seconds 60 --json "
                                  "--workload busy.yaml --verify --db test.db %s",
                                  port, BOTS, setups[i].is_websocket ? "--ws" : "");
    relayed links[BOTS];
    for (tampering how = NONE; how < BOTS; how++)
        links[how] = (relayed){.tampering = how,
                               .is_websocket = setups[i].is_websocket,
                               .bot = accept(listener, NULL, NULL),
                               .server = loopback_connect(server->port)};
    relay(links, bots);

    json_t *report =
        only_like(objects_of_lines(program_exited(program_wait(bots), 1)->out),
                  "{'bots_checked':%d,'errors_by_code':{'wrong_events':%d}}", BOTS, BOTS - 1);
    ck_assert_int_gt(object_int(report, "events_checked"), BOTS);
    for (size_t how = 0; how < BOTS; how++) {
        assert_tampering_is_named(&links[how], bots->err);
        fs_buffer_free(&links[how].unread);
        fs_websocket_reader_free(&links[how].reader);
    }
}

TEST(bots_that_come_late_to_a_room_that_stays_open_are_checked_from_when_they_came)
{
    program *server = program_serve("--pack wuxia");
    program *watch = program_start("watch --connect 127.0.0.1:%d --room bots-1", server->port);
    program_await(watch, "watching");
    program *bots = program_run("bots --connect 127.0.0.1:%d --clients 6 --room-size 3 --seconds 1 "
                                "--verify --db test.db",
                                server->port);
    assert_contains(program_exited(bots, 0)->out, "checked   6 bots");
}

TEST(the_wrong_database_stops_a_long_run_early)
{
    program *server = program_serve("");
    assert_refused(program_run("bots --connect 127.0.0.1:%d --verify", server->port),
                   "formshift.db");
    assert_refused(program_run("bots --connect 127.0.0.1:%d --db test.db", server->port),
                   "--verify");
    program_exited(program_run("config import arena --db other.db"), 0);
    program *bots = program_run("bots --connect 127.0.0.1:%d --clients 1 --seconds 86400 --verify "
                                "--db other.db --json",
                                server->port);
    assert_contains(program_exited(bots, 2)->err, "other.db does not hold the bots' match");
    only_like(objects_of_lines(bots->out), "{'errors_by_code':{'no_record':1}}");
}

TEST(a_digest_of_any_length_finds_swapped_events_to_within_a_32nd_of_it)
{
    enum { FIRST = 100, TICKS = 100000 };
    const int32_t swapped_ticks[] = {FIRST, FIRST + 2047, FIRST + 2048, FIRST + TICKS - 1};
    for (size_t i = 0; i < FS_COUNT(swapped_ticks); i++) {
        fs_digest digests[2] = {fs_digest_starting_at(FIRST), fs_digest_starting_at(FIRST)};
        for (int32_t tick = FIRST; tick < FIRST + TICKS; tick++) {
            for (uint64_t event = 0; event < 2; event++) {
                fs_digest_add(&digests[0], tick, event);
                fs_digest_add(&digests[1], tick, event ^ (tick == swapped_ticks[i]));
            }
        }
        fs_tick_range range;
        ck_assert(fs_digests_agree(&digests[0], &digests[0], &range));
        ck_assert(!fs_digests_agree(&digests[0], &digests[1], &range));
        ck_assert_int_le(range.first, swapped_ticks[i]);
        ck_assert_int_ge(range.last, swapped_ticks[i]);
        ck_assert_int_le(range.last - range.first, TICKS / 32);
    }
}
