/* The client library against a server that is absent, deaf, newer or wrong. */
#include <sys/socket.h>

#include "support/loopback.h"
#include "support/program.h"

static json_t *events;

static void on_event(void *user, const fs_client_event *event)
{
    (void)user;
    json_array_append_new(events, object_of_event(event));
}

static fs_client *connect_to(int port)
{
    events = object_keep(json_array());
    fs_client_def def = fs_client_def_default();
    def.port = port;
    def.room = "r1";
    def.on_event = on_event;
    return fs_client_connect(&def);
}

/* Returns the server's end, once the client has been welcomed. */
static int welcome(fs_client **client)
{
    int port;
    int listener = loopback_bind(&port);
    ck_assert_int_eq(listen(listener, 1), 0);
    *client = connect_to(port);
    int socket = accept(listener, NULL, NULL);
    loopback_say(socket, "{'op':'welcome','entity':1,'match':'m','tick':0,'tick_hz':60,'new':1}");
    loopback_say(socket, "{'op':'layouts','rows':[],"
                         "'events':[['sneezed',['volume','int'],['form','name']]]}");
    loopback_say(socket, "[3,0,'wolf']");
    loopback_say(socket, "[4,0]");
    for (int rounds = 0; fs_client_poll(*client, 0) == FS_CLIENT_JOINING;)
        keep_waiting(&rounds, "the join");
    ck_assert_str_eq(fs_client_error_message(*client), "");
    return socket;
}

static void assert_closes_with(fs_client *client, const char *code)
{
    for (int rounds = 0; fs_client_poll(client, 0) != FS_CLIENT_CLOSED;)
        keep_waiting(&rounds, code);
    ck_assert_str_eq(fs_client_error_code(client), code);
    ck_assert_str_ne(fs_client_error_message(client), "");
    fs_client_close(client);
}

TEST(a_refused_connection_is_connect_failed)
{
    int port;
    loopback_bind(&port);
    assert_closes_with(connect_to(port), "connect_failed");
}

TEST(what_a_newer_server_adds_is_shown_or_skipped)
{
    fs_client *client;
    int socket = welcome(&client);
    loopback_say(socket, "{'op':'weather','rain':true}");
    loopback_say(socket, "[99,1,'a new kind of frame']");
    loopback_say(socket, "[0,1,[7,1,'no layout'],[0,1,11,0,'a further field'],[0,2,[1],'mist']]");
    for (int rounds = 0; fs_client_tick(client) == 0; keep_waiting(&rounds, "a tick"))
        ck_assert_int_eq(fs_client_poll(client, 0), FS_CLIENT_JOINED);
    assert_same_objects(
        events, object_parse("[{'tick':1,'type':'sneezed','entity':1,'volume':11,'form':'wolf'},"
                             " {'tick':1,'type':'sneezed','entity':2,'form':'mist'}]"));
    fs_client_close(client);
}

static const char *const bad_frames[] = {
    "[0]",
    "[0,-1]",
    "[0,1,5]",
    "[0,1,[0]]",
    "[0,1,[0,1,11,1]]",
    "[0,1,[0,1,11,'a\\u001b[2J']]",
    "[3,5,'a gap in the strings']",
    "{'op':'layouts','events':[],'rows':[]}",
    "{'op':'rules'}",
    "{'op':'error'}",
    "{'no':'op'}",
};

TEST_EACH(a_malformed_frame_is_bad_stream, i, FS_COUNT(bad_frames))
{
    fs_client *client;
    loopback_say(welcome(&client), bad_frames[i]);
    assert_closes_with(client, "bad_stream");
    ck_assert_uint_eq(json_array_size(events), 0);
}

TEST(another_protocol_is_bad_stream)
{
    fs_client *client;
    loopback_write(welcome(&client), (fs_bytes)LITERAL_BYTES("HTTP/1.1 400 Bad Request\r\n\r\n"));
    assert_closes_with(client, "bad_stream");
}

TEST(commands_for_a_server_that_never_answers_stop_at_a_limit)
{
    int port;
    ck_assert_int_eq(listen(loopback_bind(&port), 1), 0);
    fs_client *client = connect_to(port);
    int32_t sent = 0;
    while (sent < 1000000 && fs_client_face(client, 1))
        sent++;
    ck_assert_int_gt(sent, 1000);
    assert_closes_with(client, "send_queue_full");
}
