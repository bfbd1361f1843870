/* formshift run */
#include <inttypes.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
#include <uv.h>

#include "cli/commands.h"
#include "disk/file.h"
#include "io/log.h"
#include "output/transcript.h"
#include "pack/built_in.h"
#include "pack/load.h"
#include "pack/settings.h"
#include "replay/match_file.h"
#include "scenario/console.h"

/* Long enough for the last command's effects, a revival included. */
enum { SETTLING_S = 5 };

typedef struct run {
    const char *source;
    const char *pack_source;
    const char *map_name;
    const char *record_path;
    fs_strings settings;
    int32_t ticks; /* -1 if not given. */
    int32_t tick_hz;
    int32_t rules_version;
    uint64_t seed;
    bool is_json;

    bool is_console;
    fs_pack pack;
    const fs_map *map;
    fs_buffer text;
    fs_scenario scenario;
    fs_match_file record;
} run;

static void parse(int argc, char **argv, run *self)
{
    const fs_option options[] = {
        {"pack", "PACK", "a built-in name, a file or a folder", .text = &self->pack_source},
        fs_option_set(&self->settings),
        {"map", "NAME", "one of the pack's maps", .text = &self->map_name},
        {"ticks", "N", "run ticks 0 to N-1 (default: until 5 s after the last command)",
         .number = &self->ticks, .max = FS_TICK_MAX},
        {"seed", "N", "for the world's random numbers", .bits = &self->seed},
        {"tick-hz", "N", "ticks a second", .number = &self->tick_hz, .min = 1,
         .max = FS_TICK_HZ_MAX},
        fs_option_rules_version(&self->rules_version),
        {"record", "FILE", "write the match to this file", .text = &self->record_path},
        fs_option_json(&self->is_json),
        {0},
    };
    const fs_usage usage = {
        .command = "run",
        .arguments = "SCENARIO",
        .summary =
            "Runs a scenario with no network, and prints its events. Each line of it is\n"
            "`tick entity command key=value...`. `-` reads stdin; at a terminal it is a console.",
        .example = "printf '0 ann spawn\\n10 ann switch form=wolf\\n' | formshift run - --ticks 60",
        .options = options,
        .arguments_min = 1,
        .arguments_max = 1,
    };
    self->source = fs_options_parse(&usage, argc, argv).items[0];
    self->is_console = strcmp(self->source, "-") == 0 && isatty(STDIN_FILENO);
}

static bool load_rules(run *self, fs_error *error)
{
    fs_settings_doubt doubt;
    if (!fs_pack_load(self->pack_source, &self->pack, error) ||
        !fs_pack_apply_settings(&self->pack, self->settings.items, self->settings.count, &doubt,
                                error))
        return false;
    fs_warn_about_settings(&doubt);
    const fs_rules *rules = &self->pack.revision->rules;
    fs_text name = self->map_name ? fs_text_of(self->map_name) : rules->default_map;
    self->map = fs_rules_map(rules, name);
    return self->map || fs_rules_refuse_row(rules, "maps", name, error) ||
           fs_fail_in(error, "--map: ");
}

static bool load_scenario(run *self, fs_error *error)
{
    bool is_stdin = strcmp(self->source, "-") == 0;
    const char *name = is_stdin ? "stdin" : self->source;
    bool was_read = is_stdin ? fs_file_read_stream(stdin, name, &self->text, error)
                             : fs_file_read(name, &self->text, error);
    return was_read && fs_file_to_utf8(&self->text, name, error) &&
           fs_scenario_parse((fs_text){(const char *)self->text.data, self->text.size}, name,
                             &self->scenario, error);
}

static void store_record(void *context, const fs_match_record *record)
{
    run *self = context;
    if (!self->record_path)
        return;
    fs_buffer bytes = {0};
    fs_match_record_append(&bytes, record);
    fs_match_file_write(&self->record, fs_buffer_bytes(&bytes));
    fs_buffer_free(&bytes);
}

static fs_match *begin_match(run *self)
{
    fs_match_def def = {
        .world = fs_world_def_default(&self->pack.revision->rules),
        .revision = self->pack.revision,
        .room = fs_text_of("run"),
        .pack = fs_text_of(self->pack.name.text),
        .unix_ms = (int64_t)time(NULL) * 1000,
        .store = store_record,
        .context = self,
    };
    def.world.map = self->map;
    def.world.seed = self->seed;
    def.world.tick_hz = self->tick_hz;
    def.world.rules_version = self->rules_version;
    if (uv_random(NULL, NULL, def.random_id, sizeof def.random_id, 0, NULL) != 0)
        abort();
    return fs_match_begin(&def);
}

static int32_t ticks_to_run(const run *self)
{
    if (self->ticks >= 0)
        return self->ticks;
    const fs_scenario *scenario = &self->scenario;
    int32_t last = scenario->count ? scenario->lines[scenario->count - 1].tick : 0;
    int32_t ticks = last + SETTLING_S * self->tick_hz;
    return ticks < FS_TICK_MAX ? ticks : FS_TICK_MAX;
}

static volatile sig_atomic_t stopping_signal;

static void on_signal(int number)
{
    stopping_signal = number;
}

/* So that Ctrl-C, or a reader such as `head` that has had enough, still leaves a whole record. */
static void catch_signals(void)
{
    const struct sigaction action = {.sa_handler = on_signal};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
}

static void play(run *self)
{
    if (self->record_path)
        catch_signals();
    fs_transcript transcript = {.out = stdout, .is_json = self->is_json};
    fs_runner runner = {.match = begin_match(self),
                        .listener = fs_transcript_print_tick,
                        .context = &transcript,
                        .is_interrupted = &stopping_signal};
    size_t lines_left = 0;
    if (self->is_console)
        fs_console_run(&runner, stdin, stderr);
    else
        lines_left = fs_runner_play(&runner, &self->scenario, ticks_to_run(self));
    fflush(stdout);
    if (lines_left > 0 && !stopping_signal)
        fs_log("%s ended the run before the last %zu of its commands",
               fs_runner_has_ended(&runner) ? "end_match" : "--ticks", lines_left);

    /* Beside JSON it goes to stderr, so that every line of the output is an event. */
    const fs_counters *counters = &fs_match_world(runner.match)->counters;
    fprintf(self->is_json ? stderr : stdout, "%" PRId32 " ticks, checksum %s\n", counters->tick,
            fs_checksum_text_of(counters->checksum).text);
    fs_runner_finish(&runner);
    fs_transcript_free(&transcript);
}

int fs_cli_run(int argc, char **argv)
{
    run self = {.pack_source = FS_DEFAULT_PACK, .ticks = -1, .tick_hz = 60, .seed = 1};
    parse(argc, argv, &self);
    fs_error error;
    bool ok = load_rules(&self, &error) && (self.is_console || load_scenario(&self, &error)) &&
              (!self.record_path || fs_match_file_create(&self.record, self.record_path, &error));
    if (ok) {
        fs_warn_about(&self.pack);
        play(&self);
        ok = !self.record_path || fs_match_file_close(&self.record, &error);
    }
    fs_scenario_free(&self.scenario);
    fs_buffer_free(&self.text);
    fs_revision_destroy(self.pack.revision);
    if (ok && stopping_signal) {
        fflush(stdout);
        signal(stopping_signal, SIG_DFL);
        raise(stopping_signal);
    }
    return ok ? FS_EXIT_OK : fs_exit_with(&error);
}
