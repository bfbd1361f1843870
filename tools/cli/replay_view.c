/* formshift replay view */
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/playback.h"
#include "io/kiosk.h"
#include "io/log.h"
#include "io/process.h"
#include "page/files.h"
#include "replay/view/outline.h"
#include "replay/view/stretches.h"

/* The same port each time keeps bookmarks working. */
enum { USUAL_PORT = 7781, NOT_GIVEN = -1 };

typedef struct viewing {
    const char *name;
    const char *database;
    int32_t tick;
    bool leaves_browser_alone;
    fs_kiosk_def kiosk_def;

    fs_match_copy copy;
    fs_buffer outline;
    fs_stretches stretches;
    fs_kiosk *kiosk;
    uv_process_t opener;
} viewing;

static void parse(int argc, char **argv, viewing *self)
{
    const fs_option options[] = {
        {"tick", "N", "start paused at this tick", .number = &self->tick, .max = FS_TICK_MAX},
        {"port", "PORT", "0 for any that is free (default: 7781, or else any)",
         .number = &self->kiosk_def.port, .max = 65535},
        {"no-browser", NULL, "only print the address", .flag = &self->leaves_browser_alone},
        fs_option_match_database(&self->database),
        {0},
    };
    const fs_usage usage = {
        .command = "replay view",
        .arguments = "FILE",
        .summary =
            "Verifies a match, and then plays it in a page on loopback until Ctrl-C. It prints\n"
            "the page's address, and opens it if it is at a terminal with a display.",
        .example = "formshift replay view duel.fsr --tick 16",
        .options = options,
        .arguments_min = 1,
        .arguments_max = 1,
    };
    self->name = fs_options_parse(&usage, argc, argv).items[0];
}

/* Runs the whole match, because a seek would pass over a divergence. Returns the exit status, and
 * sets up the stretches only if there is something to show. */
static int survey(viewing *self)
{
    fs_error error;
    fs_playback playback = {.name = self->name,
                            .input = fs_match_input_open(self->name, self->database, &error)};
    if (!playback.input)
        return fs_exit_with(&error);
    if (isatty(STDERR_FILENO))
        fs_log("verifying %s", self->name);
    fs_match_source source = fs_match_copy_fill(&self->copy, fs_match_input_source(playback.input));
    playback.replay = fs_replay_open(&(fs_replay_def){.source = source});
    fs_outline_write(playback.replay, &self->outline);

    const fs_replay_report report = *fs_replay_report_of(playback.replay);
    bool has_tick = report.ticks > 0 && self->tick < report.ticks;
    if (!has_tick)
        fs_playback_refuse_tick(&playback, self->tick);
    int status = fs_playback_close(&playback);
    if (!fs_match_copy_finish(&self->copy, &error))
        return fs_exit_with(&error);
    if (has_tick && status != FS_EXIT_USAGE)
        self->stretches = (fs_stretches){.copy = &self->copy, .report = report};
    return status;
}

static int give_outline(void *context, fs_text query, fs_buffer *body, fs_error *error)
{
    const fs_buffer *outline = context;
    (void)query;
    (void)error;
    fs_buffer_append(body, outline->data, outline->size);
    return FS_HTTP_OK;
}

static int give_stretch(void *context, fs_text query, fs_buffer *body, fs_error *error)
{
    static const char key[] = "from=";
    fs_stretches *stretches = context;
    uint64_t tick;
    if (!fs_bytes_start_with((fs_bytes){(const uint8_t *)query.bytes, query.size}, key) ||
        !fs_text_to_bits((fs_text){query.bytes + strlen(key), query.size - strlen(key)}, &tick) ||
        tick >= (uint64_t)stretches->report.ticks) {
        fs_error_set(
            error, "expected the query from=TICK, with a tick from 0 to %" PRId32 ", got \"%.*s\"",
            stretches->report.ticks - 1, FS_QUOTE_ARGS(query));
        return FS_HTTP_BAD_REQUEST;
    }
    if (fs_stretches_write(stretches, (int32_t)tick, body))
        return FS_HTTP_OK;
    fs_error_set(error, "the match cannot be read again from tick %" PRIu64, tick);
    return FS_HTTP_UNAVAILABLE;
}

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value && value[0];
}

/* Detached, so that Ctrl-C here does not end the browser. */
static void open_browser(viewing *self, uv_loop_t *loop, char *url)
{
    if (self->leaves_browser_alone || !isatty(STDOUT_FILENO) ||
        !(is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")))
        return;
    char program[] = "xdg-open";
    char *words[] = {program, url, NULL};
    const uv_process_options_t options = {
        .file = program, .args = words, .flags = UV_PROCESS_DETACHED};
    int status = uv_spawn(loop, &self->opener, &options);
    uv_close((uv_handle_t *)&self->opener, NULL);
    if (status != 0)
        fs_log("open that address yourself; %s: %s", program, uv_strerror(status));
}

static void announce(viewing *self, uv_loop_t *loop)
{
    int32_t port = fs_kiosk_port(self->kiosk);
    fs_buffer url = {0};
    fs_buffer_print(&url, "http://" FS_KIOSK_HOST ":%" PRId32 "/", port);
    if (self->tick != NOT_GIVEN)
        fs_buffer_print(&url, "?tick=%" PRId32, self->tick);
    puts((const char *)url.data);
    fflush(stdout);
    fs_log("showing ticks 0 to %" PRId32 " there, until Ctrl-C", self->stretches.report.ticks - 1);
    open_browser(self, loop, (char *)url.data);
    fs_buffer_free(&url);
}

static void stop(void *kiosk)
{
    fs_kiosk_stop(kiosk);
}

static int serve(viewing *self)
{
    const fs_route routes[] = {
        {"/match", "application/json", give_outline, &self->outline},
        {"/ticks", "application/octet-stream", give_stretch, &self->stretches},
    };
    fs_kiosk_def def = self->kiosk_def;
    if (def.port == NOT_GIVEN) {
        def.port = USUAL_PORT;
        def.may_take_any_port = true;
    }
    def.routes = routes;
    def.route_count = FS_COUNT(routes);

    uv_loop_t loop;
    fs_stop_signals signals;
    fs_error error;
    uv_loop_init(&loop);
    self->kiosk = fs_kiosk_start(&loop, &def, &error);
    fs_stop_signals_start(&signals, &loop, stop, self->kiosk);
    if (self->kiosk) {
        announce(self, &loop);
        uv_run(&loop, UV_RUN_DEFAULT);
        fs_kiosk_free(self->kiosk);
    }
    fs_stop_signals_close_with_loop(&signals, &loop);
    return self->kiosk ? FS_EXIT_OK : fs_exit_with(&error);
}

int fs_cli_replay_view(int argc, char **argv)
{
    viewing self = {.tick = NOT_GIVEN, .kiosk_def.port = NOT_GIVEN};
    parse(argc, argv, &self);
    self.kiosk_def.files = fs_page_replay_files(&self.kiosk_def.file_count);
    if (!self.kiosk_def.files) {
        fs_log("this build leaves out the page; install Node.js 18 or later and npm, then build "
               "again with `cmake -B build -DFORMSHIFT_PAGE=ON`");
        return FS_EXIT_USAGE;
    }
    fs_error error;
    if (!fs_match_copy_open(&self.copy, &error))
        return fs_exit_with(&error);
    int status = survey(&self);
    if (self.stretches.copy)
        status = fs_worse_status(status, serve(&self));
    fs_stretches_free(&self.stretches);
    fs_buffer_free(&self.outline);
    fs_match_copy_close(&self.copy);
    return status;
}
