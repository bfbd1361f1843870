#include "io/server.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/numbers.h"
#include "base/units.h"
#include "io/lane.h"
#include "io/listener.h"
#include "io/log.h"
#include "io/process.h"
#include "io/recovering.h"
#include "store/closing.h"
#include "store/housekeeper.h"
#include "store/journal.h"
#include "store/match_folder.h"
#include "store/serving.h"
#include "store/watcher.h"

enum {
    /* Connections past the limit that are kept until they have been told why. */
    REFUSED_CONNECTIONS_MAX = 32,
    /* For those, the database and the admin port. */
    SPARE_FILES = 120,
    FILES_PER_THREAD = 8,
    /* A slice of a tick is at least 2 ms long, or waking for it would cost too much. */
    SLICES_PER_S_MAX = 500,
};

struct fs_server {
    fs_store *store;
    fs_catalog catalog;
    fs_catalog_def flags;
    fs_watcher *watcher;
    fs_journal *journal;
    fs_housekeeper *housekeeper; /* NULL if there is nothing for it to do. */
    fs_listener *listener;       /* NULL once it has stopped. */
    fs_crew *crew;
    fs_lane *lanes[FS_CREW_SIZE_MAX];
    fs_controls *controls;
    fs_controls *own_controls;
    int32_t connections_max;
    uint64_t turned_away;
    size_t recovered_count;
};

fs_server_def fs_server_def_default(void)
{
    return (fs_server_def){.host = "127.0.0.1",
                           .port = 7777,
                           .database = FS_DEFAULT_DATABASE,
                           .keep_days = -1,
                           .threads = 1,
                           .drain_s = 25,
                           .journal_mib = 64,
                           .core = fs_core_def_default()};
}

static void after_tick(void *context, fs_loop_report *report)
{
    fs_server *server = context;
    report->accept_failures = fs_listener_failures(server->listener);
    report->turned_away = server->turned_away;
    report->recovered_matches = server->recovered_count;
    fs_pack pack;
    if (fs_watcher_take(server->watcher, &pack)) {
        /* The first lane last, so that once it logs the news, no join can outrun it. */
        for (int32_t i = server->crew->size; i-- > 0;)
            fs_lane_offer_pack(server->lanes[i], &pack);
        fs_revision_destroy(pack.revision);
    }
    bool has_drained = true;
    for (int32_t i = 0; i < server->crew->size; i++)
        has_drained &= fs_lane_has_drained(server->lanes[i]);
    if (has_drained)
        fs_server_stop(server);
}

/* Once the server has stopped, the first lane is the only one left to tell the client. */
static void forward_peer(void *context, fs_peer *peer, int32_t core_index)
{
    fs_server *server = context;
    fs_lane_take_peer(server->lanes[server->listener ? core_index : 0], peer);
}

/* A crowd past the limit must not use up the descriptors that the journal needs. */
static void on_accept(void *context, int socket)
{
    fs_server *server = context;
    if (server->crew->connections < server->connections_max + REFUSED_CONNECTIONS_MAX) {
        fs_peers_accept(fs_lane_peers(server->lanes[0]), socket);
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

static int32_t connections_that_fit(const fs_server_def *def)
{
    size_t files = fs_process_prepare_for_sockets();
    size_t spare = SPARE_FILES + FILES_PER_THREAD * (size_t)def->threads;
    size_t room = files > 2 * spare ? files - spare : files / 2;
    return room < (size_t)def->core.limits.connections ? (int32_t)room
                                                       : def->core.limits.connections;
}

static void create_lanes(fs_server *server, uv_loop_t *loop, const fs_server_def *def,
                         const fs_core_def *core)
{
    const fs_origins origins = {def->allowed_origins, def->allowed_origin_count,
                                fs_listener_is_loopback(server->listener) ? def->host : NULL};
    fs_lane_def lane = {
        .first_loop = loop,
        .core = *core,
        .site = {.files = def->web_files, .file_count = def->web_file_count, .origins = origins},
        .journal = server->journal,
        .controls = server->controls,
        .forward = forward_peer,
        .after_tick = after_tick,
        .context = server};
    lane.core.packs = server->catalog.packs;
    lane.core.pack_count = server->catalog.count;
    lane.core.slices = fs_clamp(SLICES_PER_S_MAX / core->tick_hz, 1, FS_CORE_SLICES_MAX);
    lane.core.crew = server->crew = fs_crew_create(def->threads);
    for (int32_t i = 0; i < def->threads; i++) {
        lane.core.crew_index = i;
        server->lanes[i] = fs_lane_create(&lane);
    }
}

static void start_lanes(fs_server *server, uv_loop_t *loop, const fs_server_def *def,
                        fs_core_def core)
{
    core.limits.connections = server->connections_max = connections_that_fit(def);
    server->journal = fs_journal_start(&(fs_journal_def){
        server->store, (size_t)def->journal_mib * FS_BYTES_PER_MIB, fs_log_news, 0});
    server->controls = def->controls;
    if (!server->controls)
        server->controls = server->own_controls = fs_controls_create();
    create_lanes(server, loop, def, &core);
    fs_core *cores[FS_CREW_SIZE_MAX];
    for (int32_t i = 0; i < def->threads; i++)
        cores[i] = fs_lane_core(server->lanes[i]);
    /* The journal's thread leaves the store alone until the first commit. */
    if (!def->is_guest)
        server->recovered_count = fs_recovering_run(server->crew, cores, server->store);
    fs_controls_attach(server->controls, server->journal, &core.limits, def->drain_s, def->threads);
    for (int32_t i = 0; i < def->threads; i++)
        fs_lane_start(server->lanes[i]);
}

static bool load_token_key(fs_store *store, fs_core_def *def, fs_error *error)
{
    if (uv_random(NULL, NULL, def->token_key, sizeof def->token_key, 0, NULL) != 0)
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
        !load_token_key(server->store, core, error) ||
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
    fs_listener_def address = {.host = def->host,
                               .port = def->port,
                               .may_take_any_port = def->may_take_any_port,
                               .on_accept = on_accept,
                               .context = server};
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
    start_lanes(server, loop, def, core);
    return server;
}

void fs_server_stop(fs_server *server)
{
    if (!server->listener)
        return;
    fs_listener_close(server->listener);
    server->listener = NULL;
    fs_controls_detach(server->controls);
    for (int32_t i = server->crew->size; i-- > 0;)
        fs_lane_stop(server->lanes[i]);
}

bool fs_server_finish(fs_server *server, fs_error *error)
{
    for (int32_t i = 0; i < server->crew->size; i++)
        fs_lane_destroy(server->lanes[i]);
    fs_crew_destroy(server->crew);
    if (server->own_controls)
        fs_controls_destroy(server->own_controls);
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
