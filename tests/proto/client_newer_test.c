/* The client against a server, or a program, of a later version than its own. */
#include <formshift/events.h>

#include "client/core.h"
#include "support/json_frames.h"
#include "support/test.h"

/* Released programs hold arrays of them. */
_Static_assert(sizeof(fs_client_argument) == 2 * sizeof(char *) + sizeof(int64_t),
               "fs_client_argument must never grow");

static char heard[256];

static double stopped_clock(void *context)
{
    (void)context;
    return 0;
}

static bool open_nothing(void *context, fs_error *error)
{
    (void)context;
    (void)error;
    return true;
}

static size_t send_nowhere(void *context, fs_bytes frames)
{
    (void)context;
    (void)frames;
    return 0;
}

static void drop_nothing(void *context)
{
    (void)context;
}

static void on_event(void *user, const fs_client_event *event)
{
    (void)user;
    const fs_client_hit_event *hit = fs_client_as_hit(event);
    size_t used = strlen(heard);
    if (hit)
        snprintf(heard + used, sizeof heard - used, "hit %d/%d/%d ", hit->damage, hit->hp, hit->by);
    else
        snprintf(heard + used, sizeof heard - used, "%s %d ", fs_client_event_type(event),
                 (int)fs_client_event_number(event, "size"));
}

static fs_client *start(size_t def_size)
{
    fs_client_def def = fs_client_def_default();
    def.size = def_size;
    def.room = "r1";
    def.on_event = on_event;
    fs_client *client = fs_client_create(
        &def, (fs_transport){stopped_clock, open_nothing, send_nowhere, drop_nothing, NULL}, false);
    fs_client_start(client);
    return client;
}

static void say(fs_client *client, const char *frame)
{
    fs_buffer bytes = {0};
    json_frames_append(&bytes, frame);
    fs_client_receive(client, fs_buffer_bytes(&bytes));
    fs_buffer_free(&bytes);
}

/* Neither the order nor the fields of its layouts are the real server's. */
static fs_client *join_newer_server(void)
{
    fs_client *client = start(sizeof(fs_client_def));
    say(client, "{'op':'welcome','entity':1,'match':'m','tick':100,'tick_hz':60,'novelty':[1]}");
    say(client, "{'op':'layouts','rows':[['novel_row',['id','int']]],'events':["
                "['novel',['size','int']],"
                "['hit',['hp','int'],['novelty','matrix'],['damage','int']],"
                "['spawned',['kind','name'],['hp','int']],"
                "['phase',['phase','name'],['form','name'],['ends_tick','int']]]}");
    say(client, "[4,100,[0,1,7]]");
    ck_assert_int_eq(fs_client_state_of(client), FS_CLIENT_JOINED);
    return client;
}

TEST(newer_frames_events_and_fields_leave_the_known_ones_whole)
{
    fs_client *client = join_newer_server();
    say(client, "{'op':'novelty','of':{'any':['shape']}}");
    say(client, "[99,'no tick']");
    say(client, "[0,101,[0,1,5],[500,1],[1,1,82,[1,2],18,'a field too many']]");
    ck_assert_str_eq(heard, "novel 5 hit 18/82/0 ");
    ck_assert_int_eq(fs_client_state_of(client), FS_CLIENT_JOINED);
    fs_client_destroy(client);
}

TEST(newer_choices_and_error_codes_come_through_as_text)
{
    fs_client *client = join_newer_server();
    say(client, "[0,101,[2,1,'turret',9],[3,1,'gliding','wolf',200]]");
    ck_assert_str_eq(fs_client_find_entity(client, 1)->kind, "turret");
    const fs_hud *hud = fs_client_hud(client);
    ck_assert_str_eq(hud->phase, "gliding");
    ck_assert_int_eq(hud->phase_whole_ticks, 200 - fs_client_command_tick(client));
    say(client, "{'op':'error','code':'banished','message':'why','novelty':1}");
    ck_assert_int_eq(fs_client_state_of(client), FS_CLIENT_CLOSED);
    ck_assert_str_eq(fs_client_error_code(client), "banished");
    fs_client_destroy(client);
}

TEST(a_def_that_is_newer_than_the_library_is_refused)
{
    fs_client *client = start(sizeof(fs_client_def) + sizeof(void *));
    ck_assert_str_eq(fs_client_error_code(client), "bad_option");
    ck_assert_ptr_nonnull(strstr(fs_client_error_message(client), "no newer than the library"));
    fs_client_destroy(client);
}
