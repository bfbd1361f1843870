/* formshift bots */
#include <inttypes.h>

#include "bots/audit.h"
#include "bots/swarm.h"
#include "cli/commands.h"
#include "cli/secret.h"
#include "core/core.h"
#include "io/log.h"
#include "io/process.h"
#include "store/store.h"

enum { SPARE_FILES = 32 };

typedef struct load_test {
    fs_swarm_def def;
    fs_address server;
    bool is_json;
    const char *database; /* NULL unless it verifies. */

    fs_swarm *swarm;
    fs_audit *audit;
    bool has_audit_failed;
    fs_error error;
} load_test;

static bool parse(int argc, char **argv, load_test *self)
{
    fs_swarm_def *def = &self->def;
    fs_address *server = &self->server;
    fs_error *error = &self->error;
    bool verifies = false;
    const char *workload = "arena";
    const char *secret_path = NULL;
    int32_t room_size = 0;
    const fs_option options[] = {
        fs_option_connect(server),
        {"ws", NULL, "connect over WebSocket", .flag = &def->client.websocket},
        {"clients", "N", "how many bots", .number = &def->clients, .min = 1, .max = 100000},
        {"room-size", "N", "bots to a room (default: the workload's, 16)", .number = &room_size,
         .min = 1, .max = FS_CORE_ROOM_SIZE_MAX},
        {"seconds", "N", "how long to play once all have joined", .number = &def->seconds, .min = 1,
         .max = 86400},
        {"ramp", "N", "spread the joins over N seconds", .number = &def->ramp_s, .max = 86400},
        {"workload", "FILE", "another mix of commands, in YAML", .text = &workload},
        {"room-prefix", "TEXT", "rooms are numbered after this", .text = &def->room_prefix},
        {"pack", "NAME", "which of the server's packs the rooms have", .text = &def->client.pack},
        {"map", "NAME", "which map they have", .text = &def->client.map},
        {"seed", "N", "for the bots' choices", .bits = &def->seed},
        {"verify", NULL, "check the events that each bot got against the recorded match",
         .flag = &verifies},
        {"db", "FILE", "the server's database, for --verify (default " FS_DEFAULT_DATABASE ")",
         .text = &self->database},
        fs_option_secret_file(&secret_path),
        fs_option_json(&self->is_json),
        {0},
    };
    const fs_usage usage = {
        .command = "bots",
        .summary =
            "Load-tests a server. Bots send on schedule whatever the server does, and time each\n"
            "command from when it was due to its acknowledgement. Exits with 1 on any error.",
        .example = "formshift bots --connect 127.0.0.1:7777 --clients 1000 --seconds 20",
        .options = options,
    };
    fs_options_parse(&usage, argc, argv);
    if (self->database && !verifies)
        fs_usage_fail(&usage, "--db is only for --verify");
    if (verifies && !self->database)
        self->database = FS_DEFAULT_DATABASE;
    def->client.host = server->host;
    def->client.port = server->port;
    if (!fs_workload_load(workload, &def->workload, error) ||
        !fs_secret_load(secret_path, &def->secret, error))
        return false;
    if (room_size > 0)
        def->workload.room_size = room_size;
    size_t files = fs_process_prepare_for_sockets();
    return (size_t)def->clients + SPARE_FILES <= files ||
           fs_fail(error, "--clients: this process may open only %zu files; raise `ulimit -Hn`",
                   files);
}

static void show_progress(void *context, const fs_bots_report *so_far)
{
    load_test *self = context;
    fprintf(stderr,
            "%4.0f s  %" PRId32 "/%" PRId32 " joined, %" PRIu64 " commands, p99 %.1f ms, %" PRIu64
            " errors\n",
            so_far->seconds, so_far->joined, so_far->clients, so_far->commands_sent,
            fs_histogram_ms(&so_far->latency, 99), so_far->errors.total);
    if (self->audit && !self->has_audit_failed &&
        !fs_audit_check_database(self->audit, &self->error)) {
        self->has_audit_failed = true;
        fs_swarm_stop(self->swarm);
    }
}

static void stop(void *swarm)
{
    fs_swarm_stop(swarm);
}

static fs_bots_report play(load_test *self)
{
    uv_loop_t loop;
    fs_stop_signals signals;
    uv_loop_init(&loop);
    self->swarm = fs_swarm_start(&loop, &self->def);
    fs_stop_signals_start(&signals, &loop, stop, self->swarm);
    uv_run(&loop, UV_RUN_DEFAULT);
    fs_stop_signals_close_with_loop(&signals, &loop);
    fs_bots_report report = *fs_swarm_report(self->swarm);
    fs_swarm_destroy(self->swarm);
    return report;
}

static void print_report(const load_test *self, const fs_bots_report *report)
{
    fs_bots_report_print(report, self->is_json, stdout);
    fflush(stdout);
    if (report->first_error.message[0])
        fs_log("the first error from %s:%" PRId32 " was %s", self->server.host, self->server.port,
               report->first_error.message);
    if (fs_bots_fell_behind(report))
        fs_log("the bots could not keep up: 1%% of commands went %.0f ms or more late, and the "
               "latencies include that. Use fewer clients, or give the bots a core of their own.",
               fs_histogram_ms(&report->send_lag, 99));
}

int fs_cli_bots(int argc, char **argv)
{
    load_test self = {.def = {.client = fs_client_def_default(),
                              .room_prefix = "bots-",
                              .clients = 16,
                              .seconds = 10,
                              .seed = 1,
                              .on_progress = show_progress,
                              .context = &self}};
    if (!parse(argc, argv, &self))
        return fs_exit_with(&self.error);
    if (self.database) {
        self.audit = fs_audit_open(self.database, self.def.clients, &self.error);
        if (!self.audit)
            return fs_exit_with(&self.error);
        self.def.receipts = fs_audit_receipts(self.audit);
    }

    fs_bots_report report = play(&self);
    if (self.audit && !self.has_audit_failed)
        self.has_audit_failed = !fs_audit_finish(self.audit, &report, &self.error);
    /* So that the report alone does not read as a pass. */
    if (self.has_audit_failed)
        fs_tally_add(&report.errors, fs_audit_is_of_zone(self.audit) ? "unchecked" : "no_record",
                     1);
    fs_audit_close(self.audit);
    print_report(&self, &report);
    if (self.has_audit_failed)
        return fs_exit_with(&self.error);
    return report.errors.total > 0 ? FS_EXIT_WRONG : FS_EXIT_OK;
}
