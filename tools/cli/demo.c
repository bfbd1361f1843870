/* formshift demo */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "bots/swarm.h"
#include "cli/commands.h"
#include "client/lean.h"
#include "demo/show.h"
#include "io/log.h"
#include "io/process.h"
#include "io/server.h"
#include "page/files.h"
#include "replay/verify.h"
#include "store/files.h"

#define ROOM_PREFIX "demo-"
#define ROOM ROOM_PREFIX "1"

enum { FRAME_MS = 50, BOTS = 8, UNATTENDED_SECONDS = 20, SECONDS_MAX = 86400 };
/* Not the port of `serve`, so that both can run. */
enum { USUAL_PORT = 7780, NOT_GIVEN = -1 };

typedef struct demo {
    fs_server_def server_def;
    int32_t seconds;
    bool is_json;
    fs_strings settings;
    const char *pack;
    const char *map;

    uv_loop_t loop;
    uv_timer_t frames;
    fs_server *server;
    fs_client *spectator;
    fs_swarm *swarm;
    bool is_interrupted;
    fs_show show;
    fs_label match_id;
    fs_store *store;
    fs_verification verification;
    fs_error error;
    bool is_verified;
} demo;

static void parse(int argc, char **argv, demo *self)
{
    const fs_option options[] = {
        {"seconds", "N", "how long it lasts (default: until Ctrl-C at a terminal, or else 20)",
         .number = &self->seconds, .min = 1, .max = SECONDS_MAX},
        {"port", "PORT", "0 for any that is free (default: 7780, or else any)",
         .number = &self->server_def.port, .max = 65535},
        {"db", "FILE", "keep the match in this database", .text = &self->server_def.database},
        {"pack", "PACK", "a built-in name, or a file or folder to reload as it is saved",
         .text = &self->pack},
        {"map", "NAME", "one of the pack's maps (default: the first with NPCs)",
         .text = &self->map},
        fs_option_set(&self->settings),
        {"json", NULL, "print the verdict as JSON, and the fight on stderr",
         .flag = &self->is_json},
        {0},
    };
    const fs_usage usage = {
        .command = "demo",
        .summary =
            "Runs a server and bots in one process, over real sockets, and shows their fight.\n"
            "It prints the address of a page where you can join in.\n"
            "At the end, or at Ctrl-C, it verifies the match that it recorded.",
        .example = "formshift demo --seconds 10 --set forms.wolf.attack.damage=50",
        .options = options,
    };
    fs_options_parse(&usage, argc, argv);
    self->server_def.catalog = (fs_catalog_def){&self->pack, self->pack ? 1 : 0,
                                                self->settings.items, self->settings.count};
}

static void end_fight(void *context)
{
    demo *self = context;
    uv_close((uv_handle_t *)&self->frames, NULL);
    fs_client_close(self->spectator);
    fs_server_stop(self->server);
}

static void start_bots(demo *self)
{
    fs_swarm_def def = {.client = fs_client_def_default(),
                        .room_prefix = ROOM_PREFIX,
                        .clients = BOTS,
                        .seconds = self->seconds,
                        .seed = uv_hrtime(),
                        .workload = fs_workload_arena(),
                        .on_done = end_fight,
                        .context = self};
    def.client.port = fs_server_port(self->server);
    /* Slower than a load test, so that a person can read them and win. */
    def.workload.commands_per_s = 4;
    def.workload.mix = (fs_command_mix){.move = 2.4, .attack = 1, .switch_form = 0.3};
    def.workload.chase_percent = 70;
    const fs_rules *rules = self->show.rules;
    for (size_t i = 0; i < rules->skills.count && def.workload.skill_count < FS_WORKLOAD_SKILLS_MAX;
         i++)
        if (rules->skills.items[i].type == FS_SKILL_ACTIVE)
            def.workload.skills[def.workload.skill_count++] =
                fs_label_of(rules->skills.items[i].row.name);
    def.workload.mix.cast = def.workload.skill_count > 0 ? 0.3 : 0;
    self->swarm = fs_swarm_start(&self->loop, &def);
}

/* The spectator joins first, so that it sees the whole match. */
static void on_frame(uv_timer_t *timer)
{
    demo *self = timer->data;
    fs_client_state state = fs_client_poll(self->spectator, 0);
    if (self->swarm) {
        fs_show_draw(&self->show, fs_client_tick(self->spectator));
    } else if (state == FS_CLIENT_JOINED) {
        self->match_id = fs_label_of(fs_text_of(fs_client_match(self->spectator)));
        start_bots(self);
        if (self->is_interrupted)
            fs_swarm_stop(self->swarm);
    } else if (state == FS_CLIENT_CLOSED) {
        fs_error_set(&self->error, "cannot join the demo's own server: %s",
                     fs_client_error_message(self->spectator));
        end_fight(self);
    }
}

static void on_stop_signal(void *context)
{
    demo *self = context;
    self->is_interrupted = true;
    if (self->swarm)
        fs_swarm_stop(self->swarm);
}

/* For a name that the pack lacks, the join fails and says so. */
static const fs_map *choose_map(const fs_rules *rules, const char *name)
{
    const fs_map *chosen = fs_rules_map(rules, name ? fs_text_of(name) : rules->default_map);
    for (size_t i = 0; !name && chosen->npc_spawns.count == 0 && i < rules->maps.count; i++)
        if (rules->maps.items[i].npc_spawns.count > 0)
            chosen = &rules->maps.items[i];
    return chosen;
}

static void announce(demo *self, int32_t port)
{
    if (self->seconds == SECONDS_MAX)
        fs_log("%d bots fight until Ctrl-C in the room %s on 127.0.0.1:%" PRId32, BOTS, ROOM, port);
    else
        fs_log("%d bots fight for %" PRId32 " s in the room %s on 127.0.0.1:%" PRId32, BOTS,
               self->seconds, ROOM, port);
    if (self->server_def.web_file_count == 0) {
        fs_log("this build leaves out the page to play in; install Node.js 18 or later and npm, "
               "then build again with `cmake -B build -DFORMSHIFT_PAGE=ON`");
        return;
    }
    snprintf(self->show.url, sizeof self->show.url, "http://127.0.0.1:%" PRId32 "/?room=%s", port,
             ROOM);
    if (!self->show.is_live)
        fs_show_invite(&self->show);
}

static void start_show(demo *self)
{
    const fs_rules *rules = &fs_server_catalog(self->server)->packs[0].revision->rules;
    FILE *out = self->is_json ? stderr : stdout;
    self->show = (fs_show){.out = out,
                           .is_live = !self->is_json && fs_show_fits(out),
                           .rules = rules,
                           .map = choose_map(rules, self->map),
                           .tick_hz = self->server_def.core.tick_hz};
    fs_client_def def = fs_client_def_default();
    def.port = fs_server_port(self->server);
    def.room = ROOM;
    def.map = self->map ? self->map : self->show.map->row.name.bytes;
    def.role = "spectator";
    def.on_row = def.on_event = fs_show_observe;
    def.user = &self->show;
    self->spectator = fs_client_connect_lean(&def);
    fs_warn_about_settings(&fs_server_catalog(self->server)->doubt);
    announce(self, def.port);
    uv_timer_init(&self->loop, &self->frames);
    self->frames.data = self;
    uv_timer_start(&self->frames, on_frame, 1, FRAME_MS);
}

static bool verify_match(void *context, const fs_stored_match *match)
{
    demo *self = context;
    self->is_verified = fs_verify_stored(self->store, match, &self->verification, &self->error);
    return false;
}

static bool verify(demo *self)
{
    fs_error_set(&self->error, "%s: the match was not recorded", self->server_def.database);
    self->store = fs_store_open(self->server_def.database, FS_STORE_READ, &self->error);
    if (self->store)
        fs_matches_list(self->store, self->match_id.text, verify_match, self, &self->error);
    fs_store_close(self->store);
    return self->is_verified;
}

static int print_result(const demo *self)
{
    const fs_replay_report *report = &self->verification.report;
    const fs_bots_report *bots = fs_swarm_report(self->swarm);
    fprintf(self->show.out,
            "\n%" PRIu64
            " commands over TCP gave %d hits, %d kills, %d skills and %d form switches.\n",
            bots->commands_sent, self->show.hits, self->show.kills, self->show.skills,
            self->show.switches);
    if (bots->errors.total > 0)
        fs_log("the bots met %" PRIu64 " errors %s", bots->errors.total, bots->first_error.message);
    if (self->is_json || report->verdict != FS_VERDICT_MATCH)
        fs_verification_print(&(fs_verification){.report = *report}, NULL, self->is_json, stdout);
    else
        printf("Ran the recording again: all %" PRId32 " ticks agree, ending in checksum %s.\n",
               report->ticks, fs_checksum_text_of(report->checksum).text);
    if (!self->is_json)
        printf("verdict: %s\n", fs_verdict_names[report->verdict]);
    return report->verdict == FS_VERDICT_MATCH && bots->errors.total == 0 ? FS_EXIT_OK
                                                                          : FS_EXIT_WRONG;
}

static int play(demo *self)
{
    fs_stop_signals signals;
    uv_loop_init(&self->loop);
    fs_stop_signals_start(&signals, &self->loop, on_stop_signal, self);
    self->server = fs_server_start(&self->loop, &self->server_def, &self->error);
    if (self->server)
        start_show(self);
    uv_run(&self->loop, UV_RUN_DEFAULT);
    bool ok =
        self->server && fs_server_finish(self->server, &self->error) && self->swarm && verify(self);
    int status = ok ? print_result(self) : fs_exit_with(&self->error);
    fs_stop_signals_close_with_loop(&signals, &self->loop);
    fs_swarm_destroy(self->swarm);
    fs_mirror_free(&self->show.mirror);
    return status;
}

static int play_in_temporary_folder(demo *self)
{
    const char *parent = getenv("TMPDIR");
    fs_arena arena = {0};
    char *folder = (char *)fs_string_join(&arena, parent && parent[0] ? parent : "/tmp",
                                          "/formshift-", "XXXXXX");
    int status = FS_EXIT_USAGE;
    if (mkdtemp(folder)) {
        self->server_def.database = fs_string_join(&arena, folder, "/demo.db", "");
        status = play(self);
        fs_store_files_remove(self->server_def.database);
        rmdir(folder);
    } else {
        fs_log("cannot make %s (%s); pass --db", folder, strerror(errno));
    }
    fs_arena_free(&arena);
    return status;
}

/* Someone at a terminal needs time to open the page and play. A script needs an end. */
static int32_t default_seconds(const demo *self)
{
    bool is_attended = !self->is_json && isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
    return is_attended && self->server_def.web_file_count > 0 ? SECONDS_MAX : UNATTENDED_SECONDS;
}

int fs_cli_demo(int argc, char **argv)
{
    static char frame_buffer[BUFSIZ]; /* So that a terminal gets each frame in one piece. */
    demo self = {.server_def = fs_server_def_default(), .seconds = NOT_GIVEN};
    self.server_def.port = NOT_GIVEN;
    self.server_def.web_files = fs_page_files(&self.server_def.web_file_count);
    self.server_def.watches_files = self.server_def.core.reloads_live = true;
    self.server_def.database = NULL;
    self.server_def.is_guest = true;
    parse(argc, argv, &self);
    if (self.server_def.port == NOT_GIVEN) {
        self.server_def.port = USUAL_PORT;
        self.server_def.may_take_any_port = true;
    }
    if (self.seconds == NOT_GIVEN)
        self.seconds = default_seconds(&self);
    setvbuf(stdout, frame_buffer, _IOFBF, sizeof frame_buffer);
    return self.server_def.database ? play(&self) : play_in_temporary_folder(&self);
}
