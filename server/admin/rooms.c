#include "admin/rooms.h"

#include <inttypes.h>
#include <stdlib.h>

#include "admin/json.h"
#include "core/operating.h"
#include "io/log.h"

#define KICK_FIELDS(FIELD)                                                                         \
    FIELD(INT, entity, .min = 1, .max = INT32_MAX)                                                 \
    FIELD(LABEL, player, .max = FS_NAME_BYTES_MAX)                                                 \
    FIELD(INT, client, .min = 1, .max = INT32_MAX)                                                 \
    FIELD(PHRASE, reason, FS_PATH)
#define END_FIELDS(FIELD) FIELD(PHRASE, result, FS_PATH)

typedef struct kick_arguments {
    KICK_FIELDS(FS_DECLARE)
} kick_arguments;

typedef struct end_arguments {
    END_FIELDS(FS_DECLARE)
} end_arguments;

static bool check_kick(const void *arguments, fs_error *error)
{
    const kick_arguments *kick = arguments;
    int given =
        (kick->entity != FS_ABSENT) + (kick->client != FS_ABSENT) + (kick->player.text[0] != '\0');
    return given == 1 || fs_fail(error, "expected exactly one of entity, player and client");
}

static FS_DEFINE_LAYOUT(kick_layout, kick_arguments, (.name = "kick", .check = check_kick),
                        KICK_FIELDS(FS_DESCRIBE));
static FS_DEFINE_LAYOUT(end_layout, end_arguments, (.name = "end"), END_FIELDS(FS_DESCRIBE));

/* `visit` runs on a ticking loop, so it only copies; `answer` makes the JSON. */
typedef struct errand {
    fs_core_visitor *visit;
    void (*answer)(const struct errand *self);
    kick_arguments kick;
    end_arguments end;

    uv_work_t work;
    fs_controls *controls;
    fs_exchange *exchange;
    fs_label name; /* Empty if it is about no one room. */

    bool was_run;
    bool has_found_room;
    fs_room_summary room;
    fs_buffer summaries; /* Of rooms for a listing, and otherwise of clients. */
} errand;

static void refuse_unknown(fs_exchange *exchange, fs_text name)
{
    fs_exchange_refuse(exchange, FS_HTTP_NOT_FOUND, "unknown_room", "there is no room \"%.*s\"",
                       FS_QUOTE_ARGS(name));
}

static void wait_for_visit(uv_work_t *work)
{
    errand *self = work->data;
    fs_server_status status = fs_controls_status(self->controls);
    self->was_run =
        fs_status_is_ticking(&status) && fs_controls_visit(self->controls, self->visit, self);
}

static void on_visited(uv_work_t *work, int status)
{
    (void)status;
    errand *self = work->data;
    if (!self->was_run)
        fs_exchange_refuse(self->exchange, FS_HTTP_UNAVAILABLE, "not_running",
                           "the server is starting, stopping or stuck; see /healthz");
    else if (self->name.text[0] && !self->has_found_room)
        refuse_unknown(self->exchange, fs_text_of(self->name.text));
    else
        self->answer(self);
    fs_buffer_free(&self->summaries);
    free(self);
}

static void send_errand(const fs_admin_request *request, const errand *plan)
{
    /* A label would cut such a name short, into another room's. */
    if (request->subject.size > FS_NAME_BYTES_MAX || !fs_text_is_clean(request->subject)) {
        refuse_unknown(request->exchange, request->subject);
        return;
    }
    errand *self = fs_alloc(sizeof *self);
    *self = *plan;
    self->work.data = self;
    self->controls = request->controls;
    self->exchange = request->exchange;
    self->name = fs_label_of(request->subject);
    uv_queue_work(request->loop, &self->work, wait_for_visit, on_visited);
}

static json_t *text_or_null(const char *text)
{
    return fs_admin_text(fs_text_of(text[0] ? text : NULL));
}

static json_t *describe_room(const fs_room_summary *room)
{
    return json_pack("{s:o, s:s, s:o, s:o, s:i, s:i, s:i, s:i}", "room",
                     text_or_null(room->name.text), "match", room->match.text, "pack",
                     text_or_null(room->pack.text), "map", text_or_null(room->map.text), "ticks",
                     (int)room->ticks, "players", (int)room->role_counts[FS_ROLE_PLAYER],
                     "spectators", (int)room->role_counts[FS_ROLE_SPECTATOR], "directors",
                     (int)room->role_counts[FS_ROLE_DIRECTOR]);
}

static json_t *describe_client(const fs_client_summary *client)
{
    return json_pack("{s:i, s:s, s:o, s:o, s:o, s:b, s:o}", "client", (int)client->id, "role",
                     fs_role_names[client->role], "name", text_or_null(client->name.text), "player",
                     text_or_null(client->player.text), "entity",
                     client->entity ? json_integer(client->entity) : json_null(), "connected",
                     client->is_connected, "round_trip_ms",
                     client->round_trip_ms == FS_ABSENT ? json_null()
                                                        : json_integer(client->round_trip_ms));
}

static json_t *describe_clients(const fs_buffer *summaries)
{
    const fs_client_summary *clients = (const void *)summaries->data;
    json_t *list = json_array();
    for (size_t i = 0; i < summaries->size / sizeof *clients; i++)
        json_array_append_new(list, describe_client(&clients[i]));
    return list;
}

static void list(fs_core *core, void *context)
{
    fs_operating_list_rooms(core, &((errand *)context)->summaries);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const fs_room_summary *)a)->name.text, ((const fs_room_summary *)b)->name.text);
}

static void answer_list(const errand *self)
{
    fs_room_summary *rooms = (void *)self->summaries.data;
    size_t count = rooms ? self->summaries.size / sizeof *rooms : 0;
    if (count > 0)
        qsort(rooms, count, sizeof *rooms, compare_names);
    json_t *described = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(described, describe_room(&rooms[i]));
    fs_exchange_answer_json(self->exchange, FS_HTTP_OK, json_pack("{s:o}", "rooms", described));
}

void fs_admin_list_rooms(const fs_admin_request *request)
{
    send_errand(request, &(errand){.visit = list, .answer = answer_list});
}

/* False if the room is not this core's. */
static bool find_room(fs_core *core, errand *self, fs_buffer *clients)
{
    bool is_here =
        fs_operating_describe_room(core, fs_text_of(self->name.text), &self->room, clients);
    self->has_found_room |= is_here;
    return is_here;
}

static void show(fs_core *core, void *context)
{
    errand *self = context;
    find_room(core, self, &self->summaries);
}

static void answer_show(const errand *self)
{
    json_t *room = describe_room(&self->room);
    json_object_set_new(room, "clients", describe_clients(&self->summaries));
    fs_exchange_answer_json(self->exchange, FS_HTTP_OK, room);
}

void fs_admin_show_room(const fs_admin_request *request)
{
    send_errand(request, &(errand){.visit = show, .answer = answer_show});
}

static bool is_meant(const fs_client_summary *client, const kick_arguments *kick)
{
    if (kick->player.text[0])
        return strcmp(client->player.text, kick->player.text) == 0;
    return client->id == kick->client || client->entity == kick->entity;
}

static void kick(fs_core *core, void *context)
{
    errand *self = context;
    const char *reason = self->kick.reason.text;
    fs_buffer all = {0};
    find_room(core, self, &all);
    const fs_client_summary *clients = (const void *)all.data;
    for (size_t i = 0; i < all.size / sizeof *clients; i++)
        if (is_meant(&clients[i], &self->kick) &&
            fs_operating_kick(core, fs_text_of(self->name.text), clients[i].id,
                              reason[0] ? reason : "an operator has removed this client"))
            fs_buffer_append(&self->summaries, &clients[i], sizeof *clients);
    fs_buffer_free(&all);
}

static fs_log_fields fields_of(const errand *self)
{
    return (fs_log_fields){.room = self->name.text, .match = self->room.match.text};
}

static void answer_kick(const errand *self)
{
    if (self->summaries.size == 0) {
        fs_exchange_refuse(self->exchange, FS_HTTP_NOT_FOUND, "unknown_client",
                           "the room \"%s\" has no such client", self->name.text);
        return;
    }
    const fs_client_summary *clients = (const void *)self->summaries.data;
    for (size_t i = 0; i < self->summaries.size / sizeof *clients; i++)
        fs_log_with(FS_LOG_INFO, fields_of(self),
                    "admin: kicked client %" PRId32 " from the room \"%s\": %s \"%s\", player id "
                    "\"%s\", reason \"%s\"",
                    clients[i].id, self->name.text, fs_role_names[clients[i].role],
                    clients[i].name.text, clients[i].player.text, self->kick.reason.text);
    fs_exchange_answer_json(self->exchange, FS_HTTP_OK,
                            json_pack("{s:o}", "kicked", describe_clients(&self->summaries)));
}

void fs_admin_kick(const fs_admin_request *request)
{
    errand plan = {.visit = kick, .answer = answer_kick};
    if (fs_admin_take_arguments(request, kick_layout(), &plan.kick))
        send_errand(request, &plan);
}

static void end(fs_core *core, void *context)
{
    errand *self = context;
    const char *result = self->end.result.text;
    if (find_room(core, self, &self->summaries))
        fs_operating_end_room(core, fs_text_of(self->name.text),
                              fs_text_of(result[0] ? result : NULL));
}

static void answer_end(const errand *self)
{
    fs_log_with(FS_LOG_INFO, fields_of(self), "admin: ended the room \"%s\" with the result \"%s\"",
                self->name.text, self->end.result.text);
    fs_exchange_answer_json(self->exchange, FS_HTTP_OK, describe_room(&self->room));
}

void fs_admin_end_room(const fs_admin_request *request)
{
    errand plan = {.visit = end, .answer = answer_end};
    if (fs_admin_take_arguments(request, end_layout(), &plan.end))
        send_errand(request, &plan);
}
