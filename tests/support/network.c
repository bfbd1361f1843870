#include "support/network.h"

#include <stdlib.h>

#include "base/hash.h"

enum { FRAME_MS_MIN = 14, FRAME_MS_SPREAD = 6, PIECE_BYTES_MAX = 700, AWAIT_MS = 60000 };

typedef struct piece {
    int64_t due_ms;
    bool is_end;
    size_t size;
    struct piece *next;
    uint8_t bytes[];
} piece;

typedef struct stream {
    piece *first;
    piece *last;
    bool has_ended;
} stream;

typedef struct network_wire {
    network_game *game;
    host_peer *peer; /* The server's end; NULL if it was refused. */
    size_t bytes_taken;
    stream up;
    stream down;
    struct network_wire *next;
} wire;

static uint64_t chance;
static int64_t now_ms;
static int64_t downtime_ms; /* The host's clock leaves it out. */
static network_game *games;
static wire *wires;

static int roll(int sides)
{
    return (int)fs_random_below(&chance, (uint32_t)sides);
}

static int64_t arrival_ms(int delay_ms, int jitter_ms)
{
    return now_ms + delay_ms - jitter_ms / 2 + roll(jitter_ms + 1);
}

static void push(stream *to, int64_t due_ms, fs_bytes bytes, bool is_end)
{
    if (to->has_ended)
        return;
    piece *added = fs_alloc(sizeof *added + bytes.size);
    *added = (piece){.due_ms = due_ms, .is_end = is_end, .size = bytes.size};
    if (bytes.size > 0)
        memcpy(added->bytes, bytes.data, bytes.size);
    *(to->first ? &to->last->next : &to->first) = added;
    to->last = added;
    to->has_ended = is_end;
}

/* Now and then the rest of a write has a delay of its own. */
static void push_write(stream *to, const network_game *game, int delay_ms, fs_bytes bytes)
{
    int64_t due_ms = arrival_ms(delay_ms, game->route.jitter_ms);
    while (bytes.size > 0) {
        size_t size = game->piece_bytes_max ? 1 + (size_t)roll(game->piece_bytes_max) : bytes.size;
        if (size >= bytes.size && game->piece_bytes_max && roll(4) == 0)
            size = 1 + (size_t)roll((int)bytes.size);
        size = size < bytes.size ? size : bytes.size;
        push(to, due_ms, (fs_bytes){bytes.data, size}, false);
        fs_bytes_skip(&bytes, size);
        if (roll(4) == 0)
            due_ms = arrival_ms(delay_ms, game->route.jitter_ms);
    }
}

/* The caller frees it. */
static piece *take_due(stream *from)
{
    piece *taken = from->first;
    if (!taken || taken->due_ms > now_ms)
        return NULL;
    from->first = taken->next;
    return taken;
}

static void keep_only(stream *of, int count)
{
    piece **rest = &of->first;
    for (; *rest && count > 0; count--, rest = &(*rest)->next)
        of->last = *rest;
    while (*rest) {
        piece *lost = *rest;
        *rest = lost->next;
        free(lost);
    }
}

static double game_now_s(void *context)
{
    return (double)(now_ms + ((network_game *)context)->clock_start_ms) / 1000;
}

static bool open_wire(void *context, fs_error *error)
{
    (void)error;
    network_game *game = context;
    wire *opened = fs_alloc(sizeof *opened);
    *opened = (wire){.game = game, .next = wires};
    wires = game->wire = opened;
    game->connections++;
    if (game->is_offline || !host_core()) {
        push(&opened->down, now_ms + game->route.up_ms + game->route.down_ms, (fs_bytes){0}, true);
    } else {
        opened->peer = peer_connect();
        opened->peer->session.def = (fs_client_def){0};
        opened->peer->session.hooks = (fs_session_hooks){0};
    }
    return true;
}

static size_t send_on_wire(void *context, fs_bytes frames)
{
    network_game *game = context;
    push_write(&game->wire->up, game, game->route.up_ms, frames);
    return 0;
}

static void drop_wire(void *context)
{
    network_game *game = context;
    push(&game->wire->up, now_ms + game->route.up_ms, (fs_bytes){0}, true);
    game->wire = NULL;
}

static void feed_server(wire *link)
{
    for (piece *next; (next = take_due(&link->up)); free(next)) {
        if (!link->peer || !link->peer->connection)
            continue;
        if (next->is_end)
            peer_drop(link->peer);
        else
            fs_core_receive(link->peer->connection, (fs_bytes){next->bytes, next->size});
    }
}

static void drain_server(wire *link)
{
    const network_game *game = link->game;
    if (!link->peer)
        return;
    fs_buffer *sent = &link->peer->received;
    size_t size = sent->size - link->bytes_taken;
    if (size > 0) {
        if (game->tamper)
            game->tamper(sent->data + link->bytes_taken, size);
        push_write(&link->down, game, game->route.down_ms,
                   (fs_bytes){sent->data + link->bytes_taken, size});
        link->bytes_taken = sent->size;
    }
    if (link->peer->is_closed)
        push(&link->down, now_ms + game->route.down_ms, (fs_bytes){0}, true);
}

static void run_frame(network_game *game)
{
    for (piece *next; game->wire && (next = take_due(&game->wire->down)); free(next)) {
        if (next->is_end)
            fs_client_lose(game->client, "the wire has ended");
        else
            fs_client_receive(game->client, (fs_bytes){next->bytes, next->size});
    }
    fs_client_advance(game->client);
    game->state = fs_client_state_of(game->client);
    if (game->on_frame)
        game->on_frame(game);
    game->next_frame_ms =
        now_ms + (game->frame_ms ? game->frame_ms : FRAME_MS_MIN + roll(FRAME_MS_SPREAD));
}

void network_run_ms(int ms)
{
    for (int i = 0; i < ms; i++) {
        now_ms++;
        if (host_core())
            host_advance_to((uint64_t)(now_ms - downtime_ms) * 1000000);
        else
            downtime_ms++;
        for (wire *link = wires; link; link = link->next) {
            feed_server(link);
            drain_server(link);
        }
        for (network_game *game = games; game; game = game->next)
            if (now_ms >= game->next_frame_ms && !game->is_stalled)
                run_frame(game);
    }
}

void network_await(network_game *game, fs_client_state state)
{
    for (int ms = 0; game->state != state; ms++) {
        if (ms == AWAIT_MS || game->state == FS_CLIENT_CLOSED)
            ck_abort_msg("expected the state %d, but it stayed %d. %s", state, game->state,
                         fs_client_error_message(game->client));
        network_run_ms(1);
    }
}

void network_cut(network_game *game)
{
    stream *ways[] = {&game->wire->up, &game->wire->down};
    for (size_t i = 0; i < FS_COUNT(ways); i++) {
        keep_only(ways[i], roll(6));
        ways[i]->has_ended = false;
        push(ways[i], now_ms + roll(200), (fs_bytes){0}, true);
    }
}

void network_cut_after_bytes(network_game *game, size_t size)
{
    int count = 0;
    for (piece *next = game->wire->down.first; next && size > 0; next = next->next, count++) {
        next->size = next->size < size ? next->size : size;
        size -= next->size;
    }
    keep_only(&game->wire->down, count);
    push(&game->wire->down, now_ms, (fs_bytes){0}, true);
}

void network_go_silent(network_game *game)
{
    stream *ways[] = {&game->wire->up, &game->wire->down};
    for (size_t i = 0; i < FS_COUNT(ways); i++) {
        keep_only(ways[i], roll(6));
        ways[i]->has_ended = true;
    }
}

void network_crash(void)
{
    host_crash();
    for (wire *link = wires; link; link = link->next)
        push(&link->down, now_ms + link->game->route.down_ms, (fs_bytes){0}, true);
}

void network_start(uint64_t seed)
{
    chance = seed;
    host_start();
}

void network_leave(network_game *game)
{
    fs_client_destroy(game->client);
    game->client = NULL;
    game->is_stalled = true;
}

void network_finish(void)
{
    for (network_game *game = games; game; game = game->next)
        if (game->client)
            network_leave(game);
    host_finish();
}

fs_client_def network_def(const char *name)
{
    fs_client_def def = fs_client_def_default();
    def.room = "r1";
    def.name = name;
    def.role = name ? NULL : "spectator";
    return def;
}

static void on_event(void *user, const fs_client_event *event)
{
    json_array_append_new(((network_game *)user)->events, object_of_event(event));
}

static void on_ack(void *user, int32_t seq)
{
    ((network_game *)user)->acked_seq = seq;
}

static void on_snapshot(void *user)
{
    network_game *game = user;
    game->resets += fs_client_state_of(game->client) != FS_CLIENT_JOINING;
}

network_game *network_connect(network_route route, fs_client_def def)
{
    network_game *game = fs_alloc(sizeof *game);
    *game = (network_game){
        .events = json_array(), .route = route, .piece_bytes_max = PIECE_BYTES_MAX, .next = games};
    game->random = (uint64_t)roll(INT32_MAX);
    game->clock_start_ms = roll(INT32_MAX);
    def.on_event = on_event;
    def.on_ack = on_ack;
    def.on_snapshot = on_snapshot;
    def.user = games = game;
    game->client = fs_client_create(
        &def, (fs_transport){game_now_s, open_wire, send_on_wire, drop_wire, game}, false);
    fs_client_start(game->client);
    return game;
}

network_game *network_join(network_route route, fs_client_def def)
{
    network_game *game = network_connect(route, def);
    network_await(game, FS_CLIENT_JOINED);
    return game;
}

const fs_world *network_world(void)
{
    return fs_match_world(host_live_match("r1"));
}

const fs_entity *network_entity(const network_game *game)
{
    return fs_world_entity(network_world(), fs_client_entity(game->client));
}

void network_direct(const network_game *game, fs_command command)
{
    command.entity = fs_client_entity(game->client);
    fs_match_queue(host_live_match("r1"), &command);
}
