#include "io/kiosk.h"

#include <stdlib.h>

#include "io/listener.h"
#include "io/peers.h"
#include "io/process.h"
#include "io/ticker.h"

enum { CONNECTIONS_MAX = 64 };

struct fs_kiosk {
    fs_core *core;         /* It has no packs, and only counts connections and times them out. */
    fs_listener *listener; /* NULL once it has stopped. */
    fs_ticker ticker;
    fs_peers peers;
};

static fs_core_time time_now(void)
{
    return (fs_core_time){.monotonic_ns = uv_hrtime()};
}

static uint64_t on_tick_due(void *core)
{
    return fs_core_advance(core, time_now());
}

static void commit_nothing(void *context)
{
    (void)context;
}

static fs_core *create_core(void)
{
    fs_core_def def = fs_core_def_default();
    def.host = (fs_core_host){.send = fs_adapter_send,
                              .ping = fs_adapter_ping,
                              .close = fs_peer_close,
                              .commit = commit_nothing};
    def.tick_hz = FS_CORE_TICK_HZ_MIN;
    def.limits.connections = CONNECTIONS_MAX;
    return fs_core_create(&def, time_now());
}

fs_kiosk *fs_kiosk_start(uv_loop_t *loop, const fs_kiosk_def *def, fs_error *error)
{
    fs_kiosk *kiosk = fs_alloc(sizeof *kiosk);
    const fs_listener_def address = {.host = FS_KIOSK_HOST,
                                     .port = def->port,
                                     .may_take_any_port = def->may_take_any_port,
                                     .on_accept = fs_peers_accept,
                                     .context = &kiosk->peers};
    kiosk->listener = fs_listener_open(loop, &address, error);
    if (!kiosk->listener) {
        free(kiosk);
        return NULL;
    }
    fs_process_prepare_for_sockets();
    kiosk->core = create_core();
    fs_peers_start(&kiosk->peers, loop,
                   &(fs_site){.core = kiosk->core,
                              .files = def->files,
                              .file_count = def->file_count,
                              .origins = {.loopback_host = FS_KIOSK_HOST},
                              .routes = def->routes,
                              .route_count = def->route_count});
    fs_ticker_start(&kiosk->ticker, loop, on_tick_due, kiosk->core);
    return kiosk;
}

int32_t fs_kiosk_port(const fs_kiosk *kiosk)
{
    return fs_listener_port(kiosk->listener);
}

void fs_kiosk_stop(fs_kiosk *kiosk)
{
    if (!kiosk->listener)
        return;
    fs_listener_close(kiosk->listener);
    kiosk->listener = NULL;
    fs_ticker_close(&kiosk->ticker);
    fs_core_stop(kiosk->core);
}

void fs_kiosk_free(fs_kiosk *kiosk)
{
    fs_core_destroy(kiosk->core);
    fs_gateway_free(&kiosk->peers.gateway);
    free(kiosk);
}
