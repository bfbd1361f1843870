/* The client library as a game uses it: through its public header, against a real server. */
#include <formshift/events.h>
#include <poll.h>
#include <sys/socket.h>

#include "client/traffic.h"
#include "support/program.h"

typedef struct game {
    fs_client *client;
    json_t *rows;
    json_t *events;
    int32_t acked;
} game;

static program *server;

static void note(json_t *list, const fs_client_event *event)
{
    json_array_append_new(
        list, json_pack("{s:s, s:i, s:i, s:s, s:s, s:I, s:I}", "type", fs_client_event_type(event),
                        "tick", fs_client_event_tick(event), "entity",
                        fs_client_event_entity(event), "name", fs_client_event_text(event, "name"),
                        "to", fs_client_event_text(event, "to"), "facing",
                        (json_int_t)fs_client_event_number(event, "facing"), "vx",
                        (json_int_t)fs_client_event_number(event, "vx")));
}

static void on_row(void *user, const fs_client_event *row)
{
    note(((game *)user)->rows, row);
}

static void on_event(void *user, const fs_client_event *event)
{
    ck_assert_str_eq(fs_client_event_text(event, "no_such_field"), "");
    ck_assert_str_eq(fs_client_event_text(event, "facing"), "");
    ck_assert_int_eq(fs_client_event_number(event, "no_such_field"), 0);
    note(((game *)user)->events, event);
}

static void on_ack(void *user, int32_t seq)
{
    ((game *)user)->acked = seq;
}

static fs_client_def def_for(game *self, const char *name)
{
    if (!server)
        server = program_serve("");
    *self = (game){.rows = object_keep(json_array()), .events = object_keep(json_array())};
    fs_client_def def = fs_client_def_default();
    def.port = server->port;
    def.room = "r1";
    def.name = name;
    def.on_row = on_row;
    def.on_event = on_event;
    def.on_ack = on_ack;
    def.user = self;
    return def;
}

static fs_client_state poll_while(fs_client *client, fs_client_state state)
{
    fs_client_state now;
    for (int rounds = 0; (now = fs_client_poll(client, 10)) == state;)
        keep_waiting(&rounds, "the client's state to change");
    return now;
}

static void join(game *self, const fs_client_def *def)
{
    self->client = fs_client_connect(def);
    ck_assert_int_eq(poll_while(self->client, FS_CLIENT_JOINING), FS_CLIENT_JOINED);
}

static json_t *await_event(game *self, const char *pattern)
{
    for (int rounds = 0; count_like(self->events, "%s", pattern) == 0;) {
        ck_assert_int_ne(fs_client_poll(self->client, 0), FS_CLIENT_CLOSED);
        keep_waiting(&rounds, pattern);
    }
    return json_array_get(objects_like(self->events, "%s", pattern), 0);
}

TEST(a_joined_client_knows_its_room)
{
    game ann;
    fs_client_def def = def_for(&ann, "ann");
    join(&ann, &def);
    ck_assert_int_eq(fs_client_entity(ann.client), 1);
    ck_assert_int_eq(fs_client_tick_hz(ann.client), 60);
    ck_assert_uint_eq(strlen(fs_client_match(ann.client)), 36);
    ck_assert_str_eq(fs_client_error_code(ann.client), "");
    size_t forms = fs_client_form_count(ann.client);
    bool has_wolf = false;
    for (size_t i = 0; i < forms; i++)
        has_wolf |= strcmp(fs_client_form_name(ann.client, i), "wolf") == 0;
    ck_assert(has_wolf);
    ck_assert_ptr_null(fs_client_form_name(ann.client, forms));
    ck_assert_uint_ge(fs_client_frames_received(ann.client), 4);
    ck_assert_uint_gt(fs_client_bytes_received(ann.client), 4 * 4);
    only_like(ann.rows, "{'type':'entity','entity':1,'name':'ann'}");
    fs_client_close(ann.client);
}

TEST(commands_sent_while_joining_apply_in_order_and_angles_wrap)
{
    game ann;
    fs_client_def def = def_for(&ann, "ann");
    ann.client = fs_client_connect(&def);
    ck_assert_int_eq(fs_client_entity(ann.client), 0);
    ck_assert_int_eq(fs_client_move(ann.client, 45000, 50), 1);
    ck_assert_int_eq(fs_client_face(ann.client, -1), 2);
    ck_assert_int_eq(fs_client_attack(ann.client, 36007), 3);
    ck_assert_int_eq(fs_client_switch(ann.client, "wolf"), 4);
    json_t *changed = await_event(&ann, "{'type':'form_changed','to':'wolf'}");
    ck_assert_int_ge(fs_client_tick(ann.client), object_int(changed, "tick"));
    ck_assert_int_eq(ann.acked, 4);
    ck_assert_str_eq(objects_column(objects_like(ann.events, "{'type':'faced'}"), "facing"),
                     "35999 7");
    ck_assert_int_eq(fs_client_move(ann.client, 27000, 50), 5);
    await_event(&ann, "{'type':'moved','vx':-3500}");
    fs_client_close(ann.client);
}

TEST(a_bad_argument_is_refused_without_costing_the_connection)
{
    game ann;
    fs_client_def def = def_for(&ann, "ann");
    join(&ann, &def);
    ck_assert_int_eq(fs_client_move(ann.client, 0, 101), 0);
    ck_assert_int_eq(fs_client_move(ann.client, 0, INT32_MIN), 0);
    ck_assert_int_eq(fs_client_switch(ann.client, NULL), 0);
    ck_assert_int_eq(fs_client_switch(ann.client, ""), 0);
    ck_assert_int_eq(fs_client_switch(ann.client, "\xff"), 0);
    ck_assert_int_eq(fs_client_face(ann.client, 77), 1);
    await_event(&ann, "{'type':'faced','facing':77}");
    fs_client_close(ann.client);
}

TEST(a_spectator_sees_a_player_come_and_go)
{
    game watcher;
    game ann;
    fs_client_def def = def_for(&watcher, NULL);
    def.role = "spectator";
    join(&watcher, &def);
    def = def_for(&ann, "ann");
    join(&ann, &def);
    fs_client_close(ann.client);
    await_event(&watcher, "{'type':'despawned','entity':1}");
    only_like(watcher.events, "{'type':'spawned','name':'ann'}");
    ck_assert_int_eq(fs_client_entity(watcher.client), 0);
    fs_client_close(watcher.client);
}

TEST(f4_a_resume_token_moves_the_entity_to_a_new_client)
{
    game old;
    game fresh;
    fs_client_def def = def_for(&old, "ann");
    join(&old, &def);
    def = def_for(&fresh, NULL);
    def.resume = fs_client_resume_token(old.client);
    join(&fresh, &def);
    poll_while(old.client, FS_CLIENT_JOINED);
    ck_assert_str_eq(fs_client_error_code(old.client), "replaced");
    ck_assert_int_eq(fs_client_face(old.client, 1), 0);
    fs_client_close(old.client);
    fs_client_face(fresh.client, 2);
    await_event(&fresh, "{'type':'faced','entity':1,'facing':2}");
    fs_client_close(fresh.client);
}

TEST(an_event_loop_can_drive_a_client_that_has_no_callbacks)
{
    fs_client_def def = fs_client_def_default();
    def.port = program_serve("")->port;
    def.room = "r1";
    fs_client *client = fs_client_connect(&def);
    fs_client_switch(client, "wolf");
    while (fs_client_tick(client) < 10) {
        struct pollfd wanted = {fs_client_socket(client),
                                fs_client_wants_write(client) ? POLLIN | POLLOUT : POLLIN, 0};
        ck_assert_int_eq(poll(&wanted, 1, 60000), 1);
        ck_assert_int_ne(fs_client_poll(client, 0), FS_CLIENT_CLOSED);
    }
    ck_assert(!fs_client_wants_write(client));
    fs_client_close(client);
}

TEST_EACH(a_dropped_connection_resumes_by_itself, websocket, 2)
{
    game ann;
    fs_client_def def = def_for(&ann, "ann");
    def.websocket = websocket;
    join(&ann, &def);
    fs_client_switch(ann.client, "wolf");
    await_event(&ann, "{'type':'phase'}");
    int old_socket = fs_client_socket(ann.client);
    ck_assert_int_eq(shutdown(old_socket, SHUT_RDWR), 0);
    int32_t seq = fs_client_face(ann.client, 77);
    ck_assert_int_eq(poll_while(ann.client, FS_CLIENT_JOINED), FS_CLIENT_RESUMING);
    ck_assert_int_ne(fs_client_socket(ann.client), old_socket);
    ck_assert_int_eq(poll_while(ann.client, FS_CLIENT_RESUMING), FS_CLIENT_JOINED);

    await_event(&ann, "{'type':'faced','entity':1,'facing':77}");
    await_event(&ann, "{'type':'form_changed','to':'wolf'}");
    ck_assert_uint_eq(count_like(ann.events, "{'type':'phase'}"), 4);
    ck_assert_uint_eq(count_like(ann.rows, "{'type':'entity'}"), 1);
    ck_assert_int_eq(ann.acked, seq);
    for (int rounds = 0; !fs_client_hud(ann.client)->is_predicted; fs_client_poll(ann.client, 0))
        keep_waiting(&rounds, "the predictor");
    ck_assert_str_eq(fs_client_hud(ann.client)->form, "wolf");
    fs_client_close(ann.client);
}

static void note_typed(void *user, const fs_client_event *event)
{
    game *self = user;
    const fs_client_phase_event *phase = fs_client_as_phase(event);
    const fs_client_switch_result_event *answer = fs_client_as_switch_result(event);
    ck_assert_int_eq(phase != NULL, strcmp(fs_client_event_type(event), "phase") == 0);
    if (phase)
        json_array_append_new(self->events,
                              json_pack("{s:i, s:s, s:s, s:i}", "entity", phase->entity, "phase",
                                        phase->phase, "form", phase->form, "ticks",
                                        phase->ends_tick - phase->tick));
    if (answer)
        json_array_append_new(self->events, json_pack("{s:s, s:b}", "result", answer->result,
                                                      "buffered", answer->buffered));
}

TEST(events_can_be_read_as_structs)
{
    game ann;
    fs_client_def def = def_for(&ann, "ann");
    def.on_event = note_typed;
    join(&ann, &def);
    fs_client_switch(ann.client, "wolf");
    await_event(&ann, "{'result':'success','buffered':false}");
    await_event(&ann, "{'entity':1,'phase':'windup','form':'wolf','ticks':15}");
    fs_client_close(ann.client);
}

static void assert_closes_with(fs_client *client, const char *code, const char *explanation)
{
    for (int rounds = 0; fs_client_poll(client, 0) != FS_CLIENT_CLOSED;)
        keep_waiting(&rounds, code);
    ck_assert_str_eq(fs_client_error_code(client), code);
    assert_contains(fs_client_error_message(client), explanation);
    fs_client_close(client);
}

TEST(a_failed_join_says_why)
{
    game ann;
    fs_client_def def = def_for(&ann, "ann");
    def.pack = "chess";
    assert_closes_with(fs_client_connect(&def), "unknown_pack", "chess");
    def = def_for(&ann, "a\nb");
    assert_closes_with(fs_client_connect(&def), "bad_option", "name");
    def = def_for(&ann, "ann");
    def.room = NULL;
    assert_closes_with(fs_client_connect(&def), "bad_option", "room");
    def = def_for(&ann, "ann");
    def.port = 0;
    assert_closes_with(fs_client_connect(&def), "bad_option", "port");
    def = def_for(&ann, "ann");
    def.omit = (const char *[]){"sfx", "hit", NULL};
    assert_closes_with(fs_client_connect(&def), "bad_option", "\"hit\"");
    def = def_for(&ann, "ann");
    def.websocket_path = "/arena/";
    assert_closes_with(fs_client_connect(&def), "bad_option", "`websocket` to be set");
    def.websocket = true;
    const char *bad_paths[] = {"", "arena", "/a b", "/a\r\nHost: b", "/\xc3\xa9"};
    for (size_t i = 0; i < FS_COUNT(bad_paths); i++) {
        def.websocket_path = bad_paths[i];
        assert_closes_with(fs_client_connect(&def), "bad_option", "websocket_path: expected a /");
    }
    def = (fs_client_def){.host = "127.0.0.1", .port = server->port, .room = "r1"};
    assert_closes_with(fs_client_connect(&def), "bad_option", "fs_client_def_default");
    fs_client_close(NULL);
}

TEST_EACH(the_end_of_the_server_closes_the_client, is_killed, 2)
{
    game ann;
    fs_client_def def = def_for(&ann, "ann");
    def.no_resume = is_killed;
    join(&ann, &def);
    program_end(server, is_killed ? SIGKILL : SIGINT);
    /* Writes to the dead socket must raise no SIGPIPE, and must not hide the server's reason. */
    for (int i = 0; i < 5; i++)
        fs_client_face(ann.client, i);
    if (is_killed)
        assert_closes_with(ann.client, "disconnected", "");
    else
        assert_closes_with(ann.client, "shutting_down", "stopping");
}
