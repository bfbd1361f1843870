/* A server of several threads behaves as one of a single thread does. */
#include <unistd.h>

#include "core/crew.h"
#include "support/admin_client.h"
#include "support/web_client.h"

#define HOST "Host: localhost\r\n"

static void stop_and_verify(program *server, size_t matches)
{
    program_exited(program_end(server, SIGINT), 0);
    json_t *verdicts = program_json(program_run("replay verify --db test.db --json"));
    ck_assert_uint_eq(count_like(verdicts, "{'verdict':'match'}"), matches);
}

static fs_placement *place(fs_crew *crew, const char *room, int32_t expected_core)
{
    fs_placement *placement = fs_crew_place(crew, fs_text_of(room));
    ck_assert_int_eq(placement->core_index, expected_core);
    return placement;
}

TEST(a_name_keeps_its_core_while_held_and_a_new_one_goes_to_the_idlest)
{
    fs_crew *crew = fs_crew_create(2);
    fs_placement *held[5];
    held[0] = place(crew, "zone", 1);
    fs_crew_count_clients(crew, held[0], 100, 0);
    held[1] = place(crew, "a", 0);
    held[2] = place(crew, "b", 0);
    held[3] = place(crew, "zone", 1);
    crew->members[0].is_overloaded = true;
    fs_crew_release(crew, held[1]);
    held[1] = place(crew, "a", 1);
    held[4] = place(crew, "b", 0);
    fs_crew_count_clients(crew, held[0], 0, 0);
    for (size_t i = 0; i < FS_COUNT(held); i++)
        fs_crew_release(crew, held[i]);
    ck_assert_int_eq(crew->members[0].weight + crew->members[1].weight, 0);
    fs_crew_destroy(crew);
}

static const char *checksum_with(int threads)
{
    char flags[32];
    snprintf(flags, sizeof flags, "--threads %d --tick-hz 240", threads);
    program *server = admin_serve(flags);
    char join[1024];
    snprintf(join, sizeof join, "{'op':'join','protocol':1,'room':'r1','ticket':'%s'}",
             jwt_of("'room':'r1','role':'director','seed':'7'"));
    const char *const script[] = {join,
                                  "{'op':'spawn','x':0,'z':0,'team':1,'tick':5}",
                                  "{'op':'spawn','x':0,'z':2000,'team':2}",
                                  "{'op':'attack','entity':1,'facing':0,'tick':10}",
                                  "{'op':'switch','entity':2,'form':'wolf','tick':20}",
                                  "{'op':'end_match','tick':99}"};
    /* In one write, so that the commands move with the connection, still unread. */
    fs_buffer frames = {0};
    for (size_t i = 0; i < FS_COUNT(script); i++)
        json_frames_append(&frames, script[i]);
    int director = loopback_connect(server->port);
    loopback_write(director, fs_buffer_bytes(&frames));
    fs_buffer_free(&frames);
    json_t *result = loopback_await(director, "result");
    ck_assert_int_eq(object_int(result, "ticks"), 100);
    close(director);
    program_exited(program_end(server, SIGINT), 0);
    return object_text(result, "checksum");
}

TEST(a_match_is_the_same_at_any_thread_count)
{
    const char *alone = checksum_with(1);
    ck_assert_str_eq(checksum_with(2), alone);
    ck_assert_str_eq(checksum_with(5), alone);
}

TEST(rooms_are_found_listed_and_limited_across_threads)
{
    program *server = admin_serve("--threads 3 --max-rooms 6");
    for (int i = 0; i < 6; i++) {
        char text[64];
        json_t *welcome;
        snprintf(text, sizeof text, "'room':'r%d'", i);
        loopback_join(server->port, text, &welcome);
        int web = web_upgrade(server->port, "/", HOST);
        snprintf(text, sizeof text, "{'op':'join','protocol':1,'room':'r%d'}", i);
        web_say(web, text);
        ck_assert_str_eq(object_text(web_await(web, "{'op':'welcome','entity':2}"), "match"),
                         object_text(welcome, "match"));
    }
    int late = loopback_connect(server->port);
    loopback_say(late, "{'op':'join','protocol':1,'room':'r6'}");
    ck_assert_str_eq(object_text(loopback_await(late, "error"), "code"), "too_many_rooms");

    const char *listing =
        web_read_rest(web_ask(server->port, "GET /rooms HTTP/1.1\r\n" HOST "\r\n"));
    assert_contains(listing, "\"total\":6");
    for (int i = 0; i < 6; i++) {
        char row[64];
        snprintf(row, sizeof row, "{\"room\":\"r%d\",\"players\":2,", i);
        assert_contains(listing, row);
    }
    json_t *rooms = json_object_get(admin_ask(server, "GET /rooms", "").json, "rooms");
    ck_assert_str_eq(objects_column(rooms, "room"), "r0 r1 r2 r3 r4 r5");
    for (int rounds = 0; admin_metric(server, "formshift_clients{role=\"player\"}") != 12;)
        keep_waiting(&rounds, "every thread's report");
    stop_and_verify(server, 6);
}

TEST(a_crash_is_recovered_with_another_number_of_threads)
{
    enum { ROOMS = 4 };
    program *server = program_serve("--threads 2");
    json_t *welcomes[ROOMS];
    char text[256];
    for (int i = 0; i < ROOMS; i++) {
        snprintf(text, sizeof text, "'room':'r%d'", i);
        loopback_join(server->port, text, &welcomes[i]);
    }
    for (int rounds = 0;; keep_waiting(&rounds, "a commit")) {
        json_t *matches = program_json(program_run("replay list --db test.db --json"));
        if (json_array_size(matches) == ROOMS && count_like(matches, "{'ticks':0}") == 0)
            break;
    }
    program_end(server, SIGKILL);
    server = program_serve("--threads 3");
    for (int i = 0; i < ROOMS; i++) {
        json_t *welcome;
        snprintf(text, sizeof text, "'room':'r%d','resume':'%s'", i,
                 object_text(welcomes[i], "resume"));
        loopback_join(server->port, text, &welcome);
        ck_assert_str_eq(object_text(welcome, "match"), object_text(welcomes[i], "match"));
    }
    stop_and_verify(server, ROOMS);
}

TEST(bots_on_every_thread_receive_exactly_their_matches)
{
    program *server = program_serve("--threads 4");
    program_exited(program_run("bots --connect 127.0.0.1:%d --clients 32 --room-size 4 --seconds 1 "
                               "--verify --db test.db",
                               server->port),
                   0);
    stop_and_verify(server, 8);
}
