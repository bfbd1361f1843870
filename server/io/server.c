#include "io/server.h"

#include <stdlib.h>
#include <unistd.h>

#include "core/clock.h"
#include "core/recovery.h"
#include "io/listener.h"
#include "io/log.h"
#include "io/peers.h"
#include "io/process.h"
#include "io/recovering.h"
#include "io/ticker.h"
#include "store/closing.h"
#include "store/housekeeper.h"
#include "store/journal.h"
#include "store/match_folder.h"
#include "store/serving.h"
#include "store/watcher.h"

enum {
    BYTES_PER_MIB = 1024 * 1024,
    /* Connections past the limit that are kept until they have been told why. */
    REFUSED_CONNECTIONS_MAX = 32,
    /* For those, the database, the loops and the admin port. */
    SPARE_FILES = 128,
};

struct fs_server {
    fs_store *store;
    fs_catalog catalog;
    fs_catalog_def flags;
    fs_watcher *watcher;
    fs_journal *journal;
    fs_housekeeper *housekeeper; /* NULL if there is nothing for it to do. */
    fs_core *core;
    fs_controls *controls;
    fs_loop_report report;
    int32_t connections_max;
    uint64_t turned_away;
    fs_listener *listener; /* NULL once it has stopped. */
    fs_ticker ticker;
    fs_peers peers;
    size_t recovered_count;
    uint64_t reported_dropped_ns;
    uint64_t next_warning_ns;
};

fs_server_def fs_server_def_default(void)
{
    return (fs_server_def){.host = "127.0.0.1",
                           .port = 7777,
                           .database = FS_DEFAULT_DATABASE,
                           .keep_days = -1,
                           .drain_s = 25,
                           .journal_mib = 64,
                           .core = fs_core_def_default()};
}

static fs_core_time time_now(void)
{
    uv_timeval64_t wall = {0};
    uv_gettimeofday(&wall);
    return (fs_core_time){uv_hrtime(), wall.tv_sec * 1000 + wall.tv_usec / 1000};
}

static void take_new_rules(fs_server *server)
{
    fs_pack pack;
    if (!fs_watcher_take(server->watcher, &pack))
        return;
    if (fs_core_offer_pack(server->core, &pack))
        fs_log("the pack %s is now the revision %.12s", pack.name.text, pack.revision->hash);
    fs_revision_destroy(pack.revision);
}

static void log_changes(fs_server *server, const fs_core_stats *before, const fs_core_stats *now)
{
    if (now->is_draining && !before->is_draining)
        fs_log("draining: no new rooms; rooms still running: %zu", now->rooms);
    if (now->is_overloaded && !before->is_overloaded)
        fs_log_warning("ticks are running late, so new rooms are refused");
    else if (before->is_overloaded && !now->is_overloaded)
        fs_log("ticks are on time again, and new rooms are taken");
    uint64_t unreported_ns = now->dropped_ns - server->reported_dropped_ns;
    if (unreported_ns > 0 && uv_hrtime() >= server->next_warning_ns) {
        fs_log_warning("ticks fell behind, so %.2f s were dropped", (double)unreported_ns / 1e9);
        server->reported_dropped_ns += unreported_ns;
        server->next_warning_ns = uv_hrtime() + FS_WARNING_GAP_NS;
    }
}

static uint64_t on_tick_due(void *context)
{
    fs_server *server = context;
    take_new_rules(server);
    fs_core_time now = time_now();
    uint64_t deadline_ns = fs_core_advance(server->core, now);
    fs_core_stats stats = fs_core_stats_of(server->core);
    stats.faults[FS_FAULT_SERVER_FULL] += server->turned_away;
    if (stats.ticks > server->report.core.ticks)
        fs_durations_note(&server->report.tick_time, uv_hrtime() - now.monotonic_ns);
    log_changes(server, &server->report.core, &stats);
    server->report.core = stats;
    server->report.accept_failures = fs_listener_failures(server->listener);
    if (fs_core_has_drained(server->core))
        fs_server_stop(server);
    else if (server->controls)
        fs_controls_serve(server->controls, server->core, &server->report);
    return deadline_ns;
}

/* A crowd past the limit must not use up the descriptors that the journal needs. */
static void on_accept(void *context, int socket)
{
    fs_server *server = context;
    if (fs_core_stats_of(server->core).connections <
        (size_t)server->connections_max + REFUSED_CONNECTIONS_MAX) {
        fs_peers_accept(&server->peers, socket);
        return;
    }
    fs_buffer refusal = {0};
    fs_message_write_fault(&refusal, FS_FAULT_SERVER_FULL,
                           "this server has its limit of connections");
    send(socket, refusal.data, refusal.size, 0);
    fs_buffer_free(&refusal);
    close(socket);
    server->turned_away++;
}

static void store_record(void *writer, const fs_match_record *record)
{
    fs_journal_add(writer, record);
}

static void commit_records(void *writer)
{
    fs_journal_commit(writer);
}

static fs_storage_progress report_progress(void *writer)
{
    return fs_journal_progress(writer);
}

static int32_t connections_that_fit(int32_t wanted)
{
    size_t files = fs_process_prepare_for_sockets();
    size_t room = files > 2 * (size_t)SPARE_FILES ? files - SPARE_FILES : files / 2;
    return room < (size_t)wanted ? (int32_t)room : wanted;
}

static void start_core(fs_server *server, uv_loop_t *loop, const fs_server_def *given,
                       fs_core_def def)
{
    def.limits.connections = server->connections_max = connections_that_fit(def.limits.connections);
    server->journal = fs_journal_start(&(fs_journal_def){
        server->store, (size_t)given->journal_mib * BYTES_PER_MIB, fs_log_news, 0});
    def.host = (fs_core_host){.send = fs_adapter_send,
                              .ping = fs_adapter_ping,
                              .close = fs_peer_close,
                              .store = store_record,
                              .commit = commit_records,
                              .progress = report_progress,
                              .context = fs_journal_new_writer(server->journal)};
    def.packs = server->catalog.packs;
    def.pack_count = server->catalog.count;
    server->core = fs_core_create(&def, time_now());
    /* The journal's thread leaves the store alone until the first commit. */
    if (!given->is_guest)
        server->recovered_count = fs_recovering_run(server->core, server->store);
    fs_recovery_finish(server->core, time_now());
    fs_ticker_start(&server->ticker, loop, on_tick_due, server);
    server->controls = given->controls;
    if (server->controls)
        fs_controls_attach(server->controls, server->journal, &def.limits, given->drain_s);
}

static bool make_secrets(fs_store *store, fs_core_def *def, fs_error *error)
{
    if (uv_random(NULL, NULL, def->match_key, sizeof def->match_key, 0, NULL) != 0 ||
        uv_random(NULL, NULL, def->token_key, sizeof def->token_key, 0, NULL) != 0)
        abort();
    return fs_serving_token_key(store, def->token_key, sizeof def->token_key, error);
}

static bool free_server(fs_server *server, fs_error *error)
{
    fs_ending ending =
        fs_closing_run(&(fs_closing_def){server->store, server->watcher, server->journal,
                                         server->housekeeper, FS_CLOSING_PATIENCE_MS},
                       error);
    if (ending != FS_ENDING_STUCK) {
        fs_catalog_free(&server->catalog);
        free(server);
    }
    return ending == FS_ENDING_CLEAN;
}

/* The housekeeper comes last, because it cannot be stopped without doing its work. */
static bool open_storage(fs_server *server, const fs_server_def *def, fs_core_def *core,
                         fs_error *error)
{
    if (def->export_folder && !fs_match_folder_check(def->export_folder, error))
        return false;
    server->store = fs_store_open(def->database, FS_STORE_WRITE, error);
    if (!server->store || !fs_serving_claim(server->store, error) ||
        !make_secrets(server->store, core, error) ||
        !fs_catalog_load(server->store, &def->catalog, &server->catalog, error))
        return false;
    server->flags = def->catalog;
    server->watcher =
        fs_watcher_start(&(fs_watcher_def){def->database, &server->flags, &server->catalog,
                                           def->watches_files, fs_log_news},
                         error);
    if (!server->watcher ||
        (!def->is_guest && !fs_serving_begin(server->store, def->export_folder != NULL, error)))
        return false;
    if (!def->export_folder && def->keep_days < 0)
        return true;
    server->housekeeper = fs_housekeeper_start(
        &(fs_housekeeper_def){def->database, def->export_folder, def->keep_days, fs_log_news},
        error);
    return server->housekeeper != NULL;
}

fs_server *fs_server_start(uv_loop_t *loop, const fs_server_def *def, fs_error *error)
{
    fs_server *server = fs_alloc(sizeof *server);
    fs_listener_def address = {
        .host = def->host, .port = def->port, .on_accept = on_accept, .context = server};
    if (!def->core.is_open && def->core.secrets.current.size == 0)
        address.why_only_loopback =
            "anyone who reaches that address could join; set a secret for tickets, or pass --open";
    /* The port comes first, so that a second server started by mistake changes no database. */
    fs_listener *listener = fs_listener_open(loop, &address, error);
    fs_core_def core = def->core;
    if (!listener || !open_storage(server, def, &core, error)) {
        if (listener)
            fs_listener_close(listener);
        free_server(server, &(fs_error){{0}});
        return NULL;
    }
    server->listener = listener;
    start_core(server, loop, def, core);
    fs_origins origins = {def->allowed_origins, def->allowed_origin_count,
                          fs_listener_is_loopback(listener) ? def->host : NULL};
    fs_peers_start(&server->peers, loop,
                   &(fs_site){.core = server->core,
                              .files = def->web_files,
                              .file_count = def->web_file_count,
                              .origins = origins});
    return server;
}

void fs_server_stop(fs_server *server)
{
    if (!server->listener)
        return;
    fs_listener_close(server->listener);
    server->listener = NULL;
    fs_ticker_close(&server->ticker);
    fs_core_stop(server->core);
    server->report.core = fs_core_stats_of(server->core);
    if (server->controls)
        fs_controls_detach(server->controls, &server->report);
}

bool fs_server_finish(fs_server *server, fs_error *error)
{
    fs_core_destroy(server->core);
    fs_gateway_free(&server->peers.gateway);
    return free_server(server, error);
}

int32_t fs_server_port(const fs_server *server)
{
    return fs_listener_port(server->listener);
}

const fs_catalog *fs_server_catalog(const fs_server *server)
{
    return &server->catalog;
}

fs_core_stats fs_server_stats(const fs_server *server)
{
    fs_core_stats stats = fs_core_stats_of(server->core);
    stats.matches += server->recovered_count;
    return stats;
}
