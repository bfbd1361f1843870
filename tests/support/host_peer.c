#include "support/host_peer.h"

#include <stdarg.h>

#include "base/hash.h"
#include "support/host.h"

enum { PIECE_BYTES_MAX = 40 };

static host_peer *peers;
static bool is_splitting;
static uint64_t split_random;

void peers_split_bytes(uint64_t seed)
{
    is_splitting = true;
    split_random = seed;
}

static fs_bytes take_piece(fs_bytes *bytes)
{
    size_t size = is_splitting ? 1 + fs_random_below(&split_random, PIECE_BYTES_MAX) : bytes->size;
    fs_bytes piece = {bytes->data, size < bytes->size ? size : bytes->size};
    fs_bytes_skip(bytes, piece.size);
    return piece;
}

static void on_row(void *peer, const fs_client_event *row)
{
    json_array_append_new(((host_peer *)peer)->snapshot, object_of_event(row));
}

static void on_event(void *peer, const fs_client_event *event)
{
    json_array_append_new(((host_peer *)peer)->events, object_of_event(event));
}

static void on_ack(void *user, int32_t seq)
{
    host_peer *peer = user;
    json_array_append_new(peer->acks,
                          json_pack("{s:i, s:i}", "seq", seq, "tick", peer->session.tick));
}

host_peer *peer_connect(void)
{
    host_peer *peer = fs_alloc(sizeof *peer);
    *peer = (host_peer){
        .session.def = {.on_row = on_row, .on_event = on_event, .on_ack = on_ack},
        .snapshot = json_array(),
        .events = json_array(),
        .acks = json_array(),
        .next = peers,
    };
    peers = peer->session.def.user = peer;
    peer->connection = fs_core_connect(host_core(), peer);
    return peer;
}

host_peer *peer_try_join(const char *fields, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, fields);
    vsnprintf(text, sizeof text, fields, arguments);
    va_end(arguments);
    host_peer *peer = peer_connect();
    peer_say(peer, "{'op':'join','protocol':1,%s}", text);
    host_run(1);
    return peer;
}

static host_peer *joined(host_peer *peer)
{
    ck_assert_msg(peer->session.state == FS_CLIENT_JOINED, "the join failed: %s",
                  peer->session.error.message);
    return peer;
}

host_peer *peer_join(const char *room, const char *name)
{
    return joined(peer_try_join("'room':'%s','name':'%s'", room, name));
}

host_peer *peer_watch(const char *room)
{
    return joined(peer_try_join("'room':'%s','role':'spectator'", room));
}

void peer_send(host_peer *peer, fs_bytes bytes)
{
    ck_assert_msg(peer->connection, "it was disconnected: %s", peer->session.error.message);
    while (bytes.size > 0)
        fs_core_receive(peer->connection, take_piece(&bytes));
}

void peer_send_payload(host_peer *peer, fs_bytes payload)
{
    fs_buffer frame = {0};
    json_frames_append_payload(&frame, payload);
    peer_send(peer, fs_buffer_bytes(&frame));
    fs_buffer_free(&frame);
}

void peer_say(host_peer *peer, const char *pattern, ...)
{
    char text[2048];
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(text, sizeof text, pattern, arguments);
    va_end(arguments);
    fs_buffer frame = {0};
    json_frames_append(&frame, text);
    peer_send(peer, fs_buffer_bytes(&frame));
    fs_buffer_free(&frame);
}

void peer_drain(host_peer *peer)
{
    peer->is_congested = false;
    fs_core_drained(peer->connection);
}

void peer_drop(host_peer *peer)
{
    fs_core_disconnect(peer->connection);
    peer->connection = NULL;
}

json_t *peer_frames(const host_peer *peer)
{
    return json_frames_read(fs_buffer_bytes(&peer->received));
}

json_t *peer_welcome(const host_peer *peer)
{
    return only_like(peer_frames(peer), "{'op':'welcome'}");
}

void assert_peer_failed(const host_peer *peer, const char *code)
{
    ck_assert_str_eq(peer->session.error_code.text, code);
    ck_assert_str_ne(peer->session.error.message, "");
    only_like(json_frames_read(peer->last_write), "{'op':'error','code':'%s'}", code);
    ck_assert(peer->is_closed);
}

bool peers_take_write(void *context, fs_bytes bytes)
{
    host_peer *peer = context;
    if (peer->is_closed)
        ck_abort_msg("the core wrote to a peer that it had closed");
    if (peer->is_congested && count_like(json_frames_read(bytes), "{'op':'error'}") != 1)
        ck_abort_msg("the core wrote to a congested peer");
    peer->writes++;
    peer->last_write.data =
        memcpy(fs_buffer_extend(&peer->received, bytes.size), bytes.data, bytes.size);
    peer->last_write.size = bytes.size;
    while (bytes.size > 0)
        fs_session_receive(&peer->session, take_piece(&bytes));
    if (strcmp(peer->session.error_code.text, "bad_stream") == 0)
        ck_abort_msg("%s", peer->session.error.message);
    peer->is_congested = peer->is_slow;
    return !peer->is_congested;
}

void peers_take_close(void *context, const char *error_code)
{
    (void)error_code;
    host_peer *peer = context;
    ck_assert_msg(!peer->is_closed, "the core closed a peer twice");
    peer->is_closed = true;
}

void peers_take_ping(void *context, uint32_t id)
{
    host_peer *peer = context;
    peer->host_pings++;
    peer->last_host_ping = id;
}

void peers_disconnect_closed(void)
{
    for (host_peer *peer = peers; peer; peer = peer->next)
        if (peer->is_closed && peer->connection && !peer->lingers)
            peer_drop(peer);
}

void peers_drop_all(void)
{
    for (host_peer *peer = peers; peer; peer = peer->next)
        if (peer->connection)
            peer_drop(peer);
}
