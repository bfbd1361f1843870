/* formshift watch */
#include <inttypes.h>
#include <signal.h>
#include <uv.h>

#include "bots/own_ticket.h"
#include "cli/commands.h"
#include "cli/secret.h"
#include "core/clock.h"
#include "io/log.h"
#include "output/transcript.h"
#include "replay/selection.h"

enum { POLL_MS = 50, JOIN_WAIT_S = 10 };

static volatile sig_atomic_t is_interrupted;

typedef struct watch {
    fs_address server;
    fs_client_def client;
    int32_t seconds;
    const char *secret_path;
    int32_t entity;
    const char *point; /* As it was typed. */
    int32_t x;
    int32_t z;
    bool hears_all;
    bool shows_snapshot;
    bool has_told_of_drain;
    fs_transcript transcript;
} watch;

static bool read_coordinate(fs_text text, int32_t *mm)
{
    int64_t number;
    if (!fs_text_to_number(text, &number) || number < -FS_COORDINATE_MAX ||
        number > FS_COORDINATE_MAX)
        return false;
    *mm = (int32_t)number;
    return true;
}

static bool read_point(watch *self)
{
    const char *comma = strchr(self->point, ',');
    return comma &&
           read_coordinate((fs_text){self->point, (size_t)(comma - self->point)}, &self->x) &&
           read_coordinate(fs_text_of(comma + 1), &self->z);
}

static void parse(int argc, char **argv, watch *self)
{
    const char *entity = NULL;
    const fs_option options[] = {
        fs_option_connect(&self->server),
        {"room", "NAME", "the room; it is made if there is none", .text = &self->client.room},
        {"seconds", "N", "stop after this long", .number = &self->seconds, .min = 1,
         .max = INT32_MAX},
        {"snapshot", NULL, "print the state of the room first, and of what comes into view",
         .flag = &self->shows_snapshot},
        {"entity", "ID", "in a zone: hear what is near this entity", .text = &entity},
        {"at", "X,Z", "in a zone: hear what is near this point, in mm", .text = &self->point},
        {"all", NULL, "hear everything, as a director does; it needs the secret",
         .flag = &self->hears_all},
        fs_option_secret_file(&self->secret_path),
        fs_option_json(&self->transcript.is_json),
        {0},
    };
    const fs_usage usage = {
        .command = "watch",
        .summary = "Joins a room as a spectator, and prints its events.",
        .example = "formshift watch --connect 127.0.0.1:7777 --room bots-1 --seconds 5",
        .options = options,
    };
    fs_options_parse(&usage, argc, argv);
    if (!self->client.room)
        fs_usage_fail(&usage, "expected --room NAME");
    if (entity)
        self->entity = (int32_t)fs_wanted_entity_of(fs_text_of(entity)).id;
    if (entity && self->entity < 1)
        fs_usage_fail(&usage, "--entity: expected an id, such as 7 or wolf@7");
    if ((self->entity != 0) + (self->point != NULL) + self->hears_all > 1)
        fs_usage_fail(&usage, "expected only one of --entity, --at and --all");
    if (self->point && !read_point(self))
        fs_usage_fail(&usage, "--at: expected X,Z in millimetres, such as 120000,-40000, and "
                              "each within 10 km of 0");
}

static void on_row(void *user, const fs_client_event *row)
{
    watch *self = user;
    if (self->shows_snapshot)
        fs_transcript_print(&self->transcript, row);
    fs_mirror_update(&self->transcript.mirror, row);
}

static void on_event(void *user, const fs_client_event *event)
{
    fs_transcript_print(&((watch *)user)->transcript, event);
}

static void on_signal(int number)
{
    (void)number;
    is_interrupted = 1;
}

static void tell_of_drain(watch *self, const fs_client *client)
{
    double seconds = fs_client_drain_seconds(client);
    if (seconds >= 0 && !self->has_told_of_drain)
        fs_log("the server is draining, and stops within %.0f s", seconds);
    self->has_told_of_drain = seconds >= 0;
}

/* Polls until the client leaves `state`, or the time is up. 0 seconds is for ever. */
static fs_client_state poll_while(watch *self, fs_client *client, fs_client_state state,
                                  int32_t seconds)
{
    uint64_t end_ns = uv_hrtime() + (uint64_t)seconds * FS_NS_PER_S;
    fs_client_state now = state;
    while (now == state && !is_interrupted && !ferror(stdout) &&
           (seconds == 0 || uv_hrtime() < end_ns)) {
        now = fs_client_poll(client, POLL_MS);
        fflush(stdout);
        tell_of_drain(self, client);
    }
    return now;
}

static void tell_of_view(const watch *self, const fs_client *client)
{
    double radius_m = fs_client_view_radius_mm(client) / 1000.0;
    if (radius_m == 0 || self->hears_all) {
        if (self->entity != 0 || self->point)
            fs_log("this room is no zone, so all of it is heard");
    } else if (self->entity != 0) {
        fs_log("in this zone, it hears what is within %g m of entity %" PRId32
               ", or of the first spawn point until there is one",
               radius_m, self->entity);
    } else if (self->point) {
        fs_log("in this zone, it hears what is within %g m of %s", radius_m, self->point);
    } else {
        fs_log("in this zone, it hears what is within %g m of the first spawn point; "
               "--entity, --at or --all changes that",
               radius_m);
    }
}

static int follow(watch *self, fs_client *client)
{
    fs_client_state state = poll_while(self, client, FS_CLIENT_JOINING, JOIN_WAIT_S);
    if (state != FS_CLIENT_JOINED) {
        fs_log("cannot watch %s:%" PRId32 ": %s", self->server.host, self->server.port,
               state == FS_CLIENT_CLOSED ? fs_client_error_message(client) : "no welcome came");
        return FS_EXIT_USAGE;
    }
    fs_log("watching the room %s from tick %" PRId32 "; entities: %zu, match: %s",
           self->client.room, fs_client_tick(client), self->transcript.mirror.count,
           fs_client_match(client));
    tell_of_view(self, client);
    if (poll_while(self, client, FS_CLIENT_JOINED, self->seconds) == FS_CLIENT_JOINED)
        return FS_EXIT_OK;
    fs_log("%s", fs_client_error_message(client));
    const char *code = fs_client_error_code(client);
    return strcmp(code, "shutting_down") == 0 || strcmp(code, "ended") == 0 ? FS_EXIT_OK
                                                                            : FS_EXIT_WRONG;
}

int fs_cli_watch(int argc, char **argv)
{
    watch self = {.client = fs_client_def_default(), .transcript.out = stdout};
    parse(argc, argv, &self);
    self.client.host = self.server.host;
    self.client.port = self.server.port;
    self.client.role = self.hears_all ? "director" : "spectator";
    self.client.on_row = on_row;
    self.client.on_event = on_event;
    self.client.user = &self;
    self.transcript.mirror.skips_looks = true;
    signal(SIGINT, on_signal);
    signal(SIGTERM, on_signal);

    fs_bytes secret;
    fs_error error;
    if (!fs_secret_load(self.secret_path, &secret, &error))
        return fs_exit_with(&error);
    if (self.hears_all && secret.size == 0) {
        fs_error_set(&error, "--all needs the server's secret: give --secret-file, or set "
                             "FORMSHIFT_SECRET");
        return fs_exit_with(&error);
    }
    fs_client *client = fs_connect_with_own_ticket(self.client, secret);
    if (self.entity != 0)
        fs_client_watch(client, self.entity);
    if (self.point)
        fs_client_watch_at(client, self.x, self.z);
    int status = follow(&self, client);
    fs_client_close(client);
    fs_transcript_free(&self.transcript);
    return status;
}
