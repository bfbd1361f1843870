#include "fuzz/server.h"

#include <stdlib.h>

#include "core/clock.h"
#include "fuzz/fuzz.h"
#include "support/jwt.h"

static bool take_write(fs_adapter *adapter, fs_bytes bytes, bool is_lasting)
{
    (void)is_lasting;
    fuzz_peer *peer = (fuzz_peer *)adapter;
    fuzz_require(!peer->has_ended, "a write follows the end");
    fs_buffer_append(&peer->received, bytes.data, bytes.size);
    peer->is_congested |= peer->is_slow;
    return !peer->is_congested;
}

static void take_end(fs_adapter *adapter)
{
    fuzz_peer *peer = (fuzz_peer *)adapter;
    fuzz_require(!peer->has_ended, "a connection ends twice");
    peer->has_ended = true;
}

static void take_warning(fs_adapter *adapter, const char *refusal)
{
    (void)adapter;
    fuzz_require_clean(refusal);
}

static void take_close(void *adapter, const char *error_code)
{
    fs_adapter_close(adapter, error_code);
}

static void take_record(void *context, const fs_match_record *record)
{
    fuzz_server *server = context;
    fs_text id = fs_text_of(record->match_id);
    fs_buffer *file = fs_name_map_find(&server->files, id);
    if (!file) {
        file = fs_arena_alloc(&server->arena, sizeof *file);
        fs_name_map_add(&server->files, fs_text_copy(&server->arena, id), file);
    }
    fs_match_record_append(file, record);
}

static void take_commit(void *context)
{
    fs_storage_progress *progress = &((fuzz_server *)context)->progress;
    progress->durable_commits = ++progress->commits;
}

static fs_storage_progress give_progress(void *context)
{
    return ((fuzz_server *)context)->progress;
}

fs_core_def fuzz_server_def(void)
{
    fs_core_def def = fs_core_def_default();
    def.packs = fuzz_stock_packs();
    def.pack_count = FUZZ_STOCK_PACKS;
    def.tick_hz = FS_CORE_TICK_HZ_MIN;
    def.hold_s = 2;
    def.limits.rooms = 2;
    def.limits.room_size = 2;
    def.limits.commands_per_s = 10;
    def.secrets.current = (fs_bytes){(const uint8_t *)JWT_SECRET, strlen(JWT_SECRET)};
    def.is_open = true;
    return def;
}

void fuzz_server_start(fuzz_server *server, fs_core_def def)
{
    def.host = (fs_core_host){.send = fs_adapter_send,
                              .close = take_close,
                              .ping = fs_adapter_ping,
                              .store = take_record,
                              .commit = take_commit,
                              .progress = give_progress,
                              .context = server};
    server->now = (fs_core_time){FS_NS_PER_S, FUZZ_NOW_S * 1000};
    server->gateway.host = (fs_adapter_host){take_write, take_end, take_warning};
    server->gateway.site.core = fs_core_create(&def, server->now);
}

void fuzz_server_run(fuzz_server *server, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        server->now.monotonic_ns += FS_NS_PER_S / FS_CORE_TICK_HZ_MIN;
        fs_core_advance(server->gateway.site.core, server->now);
    }
}

void fuzz_server_stop(fuzz_server *server)
{
    fs_core_stop(server->gateway.site.core);
    for (size_t i = 0; i < FUZZ_PEERS; i++)
        fuzz_peer_drop(&server->peers[i]);
    fs_core_destroy(server->gateway.site.core);
    fs_gateway_free(&server->gateway);
    for (size_t i = 0; i < server->files.count; i++) {
        fs_buffer *file = server->files.entries[i].value;
        fuzz_require_match(fs_buffer_bytes(file));
        fs_buffer_free(file);
    }
    fs_name_map_free(&server->files);
    fs_arena_free(&server->arena);
}

void fuzz_peer_send(fuzz_server *server, fuzz_peer *peer, fs_bytes bytes, size_t piece_size)
{
    if (!peer->is_connected) {
        fs_buffer_free(&peer->received);
        *peer = (fuzz_peer){.is_connected = true};
        fs_adapter_open(&peer->adapter, &server->gateway);
    }
    while (bytes.size > 0 && !peer->has_ended) {
        fs_bytes piece = fuzz_take_copy(&bytes, piece_size);
        fs_adapter_receive(&peer->adapter, piece);
        free((void *)piece.data);
    }
}

void fuzz_peer_drop(fuzz_peer *peer)
{
    if (peer->is_connected)
        fs_adapter_free(&peer->adapter);
    peer->is_connected = false;
}
