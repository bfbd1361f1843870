/* formshift serve */
#include <inttypes.h>
#include <stdlib.h>

#include "admin/admin.h"
#include "agones/agones.h"
#include "base/numbers.h"
#include "cli/commands.h"
#include "cli/secret.h"
#include "io/log.h"
#include "io/loop_thread.h"
#include "io/origins.h"
#include "io/process.h"
#include "io/server.h"
#include "io/trimmer.h"
#include "pack/load.h"
#include "page/files.h"
#include "store/pruning.h"

enum { HOLD_S_MAX = 3600, JOURNAL_MIB_MAX = 65536 };

/* What the def's lists point into. */
typedef struct lists {
    fs_strings packs;
    fs_strings settings;
    fs_strings origins;
} lists;

typedef struct serving {
    fs_server_def def;
    fs_server *server;
    fs_stop_signals signals;
    bool was_signalled;
    fs_loop_thread side;    /* For all that must neither wait for a tick nor delay one. */
    fs_admin_def admin_def; /* Its port is negative for none. */
    fs_admin *admin;
    fs_agones_def agones_def;
    fs_agones *agones;
    fs_trimmer trimmer;
} serving;

static void check_flags(const fs_usage *usage, const fs_server_def *def)
{
    fs_error error;
    bool has_path = false;
    for (size_t i = 0; i < def->catalog.source_count; i++)
        has_path |= !fs_pack_is_built_in(def->catalog.sources[i]);
    if (def->watches_files && !has_path)
        fs_usage_fail(usage, "--watch: expected a --pack that is a file or a folder");
    if (def->core.send_hz > def->core.tick_hz) {
        fs_error_set(&error, "--send-hz: expected at most the tick rate, %" PRId32 "; got %" PRId32,
                     def->core.tick_hz, def->core.send_hz);
        fs_usage_fail(usage, error.message);
    }
    for (size_t i = 0; i < def->allowed_origin_count; i++) {
        if (!fs_origin_check(def->allowed_origins[i], &error)) {
            fs_error_prepend(&error, "--allow-origin: ");
            fs_usage_fail(usage, error.message);
        }
    }
}

static void take_lists(fs_server_def *def, const lists *given)
{
    def->catalog = (fs_catalog_def){given->packs.items, given->packs.count, given->settings.items,
                                    given->settings.count};
    def->allowed_origins = given->origins.items;
    def->allowed_origin_count = given->origins.count;
}

static const char summary[] =
    "Runs the server, and records every match. It offers all the packs in its database,\n"
    "and a new database starts with `arena`. SIGTERM lets running matches end first;\n"
    "SIGINT, or a second signal, stops it at once.";

static bool parse(int argc, char **argv, serving *self, lists *given, fs_error *error)
{
    fs_server_def *def = &self->def;
    const char *secret_path = NULL;
    int32_t log_level = FS_LOG_INFO - FS_LOG_DEBUG;
    int32_t log_format = 0;
    const fs_option options[] = {
        {"host", "HOST", "the address to listen on", .text = &def->host},
        {"port", "PORT", "0 for any that is free", .number = &def->port, .max = 65535},
        {"admin-port", "PORT", "serve health, metrics and the admin API there (default: off)",
         .number = &self->admin_def.port, .max = 65535},
        {"admin-host", "HOST", "the address for that", .text = &self->admin_def.host},
        {"db", "FILE", "holds the rules and the matches", .text = &def->database},
        {"export-dir", "DIR", "write each closed match there, as ID.fsr",
         .text = &def->export_folder},
        {"keep-days", "N", "remove matches N days after they end (default: never)",
         .number = &def->keep_days, .max = FS_KEEP_DAYS_MAX},
        {"pack", "PACK", "import a pack; may repeat, and the first is the default",
         .repeated = &given->packs},
        fs_option_set(&given->settings),
        {"watch", NULL, "import each --pack as it is saved; implies --live",
         .flag = &def->watches_files},
        {"live", NULL, "running rooms reload when their pack changes",
         .flag = &def->core.reloads_live},
        {"threads", "N", "loops that run rooms (default: one for each core that it may use)",
         .number = &def->threads, .min = 1, .max = FS_CREW_SIZE_MAX},
        {"tick-hz", "N", "ticks a second", .number = &def->core.tick_hz, .min = FS_CORE_TICK_HZ_MIN,
         .max = FS_CORE_TICK_HZ_MAX},
        fs_option_rules_version(&def->core.rules_version),
        {"send-hz", "N", "writes a second to each client (default: the tick rate)",
         .number = &def->core.send_hz, .min = 1, .max = FS_CORE_TICK_HZ_MAX},
        {"hold-seconds", "N", "how long a dropped player's entity waits for it to resume",
         .number = &def->core.hold_s, .max = HOLD_S_MAX},
        {"drain-seconds", "N", "how long running matches get after SIGTERM",
         .number = &def->drain_s, .max = FS_DRAIN_S_MAX},
        {"allocation-seconds", "N", "how long an Agones allocation waits for its first join",
         .number = &self->agones_def.allocation_s, .min = 1, .max = FS_AGONES_ALLOCATION_S_MAX},
        {"open", NULL, "let players and spectators in without tickets, on any address",
         .flag = &def->core.is_open},
        {"allow-origin", "URL", "let pages from there connect, or * for any; may repeat",
         .repeated = &given->origins},
        fs_option_secret_file(&secret_path),
        {"log-level", "LEVEL", "debug, info, warning or error", .number = &log_level,
         .choices = fs_log_level_names},
        {"log-format", "FORMAT", "text or json", .number = &log_format,
         .choices = fs_log_format_names},
#define LIMIT(member, name, usual, least, most, fault, help)                                       \
    {name, "N", help, .number = &def->core.limits.member, .min = (least), .max = (most)},
#include "core/limits.def"
        {"max-journal-mib", "N", "the most that may wait for the disk", .number = &def->journal_mib,
         .min = 1, .max = JOURNAL_MIB_MAX},
        {0},
    };
    const fs_usage usage = {
        .command = "serve",
        .summary = summary,
        .example = "formshift serve --port 7777 --set forms.wolf.attack.damage=30",
        .options = options,
        .reads_environment = true,
    };
    fs_options_parse(&usage, argc, argv);
    fs_log_start(&(fs_log_def){log_level + FS_LOG_DEBUG, log_format != 0});
    atexit(fs_log_stop);
    take_lists(def, given);
    def->core.reloads_live |= def->watches_files;
    check_flags(&usage, def);
    return fs_secret_pair_load(secret_path, &def->core.secrets, error);
}

static void announce(const fs_server *server, const fs_server_def *def)
{
    const fs_catalog *catalog = fs_server_catalog(server);
    if (catalog->edited_count > 0)
        fs_log_warning("%s: %s", def->database, catalog->edits.message);
    fs_warn_about_settings(&catalog->doubt);
    for (size_t i = 0; i < catalog->count; i++)
        fs_warn_about(&catalog->packs[i]);
    bool is_ipv6 = strchr(def->host, ':') != NULL;
    fs_log("listening on %s%s%s:%" PRId32 " at %" PRId32 " Hz, with the pack %s (%.12s) from %s",
           is_ipv6 ? "[" : "", def->host, is_ipv6 ? "]" : "", fs_server_port(server),
           def->core.tick_hz, catalog->packs[0].name.text, catalog->packs[0].revision->hash,
           def->database);
}

static void on_signal(void *context)
{
    serving *self = context;
    if (self->signals.last_signal == SIGTERM && !self->was_signalled)
        fs_controls_drain(self->def.controls, -1);
    else if (self->server)
        fs_server_stop(self->server);
    self->was_signalled = true;
}

/* Before the server, so that its health can be asked while it recovers. */
static bool start_side_work(serving *self, fs_error *error)
{
    fs_trimmer_start(&self->trimmer, &self->side.loop);
    if (!fs_agones_find_port(&self->agones_def.port, error))
        return false;
    if (self->admin_def.port >= 0) {
        self->admin_def.controls = self->def.controls;
        self->admin_def.database = self->def.database;
        self->admin_def.secrets = self->def.core.secrets;
        self->admin = fs_admin_start(&self->side.loop, &self->admin_def, error);
        if (!self->admin)
            return false;
    }
    if (self->agones_def.port != 0)
        self->agones = fs_agones_start(&self->side.loop, self->def.controls, &self->agones_def);
    return true;
}

/* On the side thread, once every record is closed. */
static void stop_side_work(void *context)
{
    serving *self = context;
    fs_trimmer_close(&self->trimmer);
    if (self->admin)
        fs_admin_stop(self->admin);
    if (self->agones)
        fs_agones_stop(self->agones);
}

static int finish(fs_server *server, fs_controls *controls)
{
    fs_error error;
    if (!fs_server_finish(server, &error)) {
        fs_log_error("%s", error.message);
        return FS_EXIT_WRONG;
    }
    fs_core_stats stats = fs_controls_status(controls).loop.core;
    fs_log("stopped; matches recorded: %" PRIu64 ", ticks: %" PRIu64
           ", worst lateness: %.1f ms, time dropped: %.2f s",
           stats.matches, stats.ticks, (double)stats.worst_lateness_ns / 1e6,
           (double)stats.dropped_ns / 1e9);
    return FS_EXIT_OK;
}

static int serve(serving *self, uv_loop_t *loop)
{
    fs_error error;
    fs_loop_thread_init(&self->side);
    bool has_side_work = start_side_work(self, &error);
    fs_loop_thread_start(&self->side);
    if (has_side_work)
        self->server = fs_server_start(loop, &self->def, &error);
    if (self->server)
        announce(self->server, &self->def);
    uv_run(loop, UV_RUN_DEFAULT);
    int status = self->server ? finish(self->server, self->def.controls) : fs_exit_with(&error);
    self->server = NULL;
    fs_loop_thread_finish(&self->side, stop_side_work, self);
    fs_admin_free(self->admin);
    return status;
}

int fs_cli_serve(int argc, char **argv)
{
    serving self = {.def = fs_server_def_default(),
                    .admin_def = {.host = "127.0.0.1", .port = -1},
                    .agones_def.allocation_s = FS_AGONES_ALLOCATION_S};
    self.def.threads = 0;
    self.def.web_files = fs_page_files(&self.def.web_file_count);
    lists given = {0};
    fs_error error;
    if (!parse(argc, argv, &self, &given, &error))
        return fs_exit_with(&error);
    if (self.def.threads == 0)
        self.def.threads = fs_clamp(fs_process_cores(), 1, FS_CREW_SIZE_MAX);

    uv_loop_t loop;
    uv_loop_init(&loop);
    self.def.controls = fs_controls_create();
    fs_stop_signals_start(&self.signals, &loop, on_signal, &self);
    int status = serve(&self, &loop);
    fs_stop_signals_close_with_loop(&self.signals, &loop);
    fs_controls_destroy(self.def.controls);
    return status;
}
