/* `formshift serve` as a process: how it starts, and how it ends. */
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/loopback.h"
#include "support/program.h"

static json_t *matches(void)
{
    return program_json(program_run("replay list --db test.db --json"));
}

TEST(f23_a_killed_match_plays_to_its_last_record_and_a_restart_carries_it_on)
{
    program *server = program_serve("--hold-seconds 0");
    close(loopback_join(server->port, "'room':'before'", NULL));
    json_t *welcome;
    loopback_join(server->port, "'room':'during'", &welcome);
    int stored_ticks = 0;
    for (int rounds = 0; stored_ticks == 0; keep_waiting(&rounds, "a commit")) {
        json_t *list = matches();
        if (count_like(list, "{'ended':true}") == 1 && json_array_size(list) == 2)
            stored_ticks = object_int(only_like(list, "{'room':'during'}"), "ticks");
    }
    program_exited(program_end(server, SIGKILL), 128 + SIGKILL);
    json_t *verdicts =
        objects_of_lines(program_exited(program_run("replay verify --db test.db --json"), 1)->out);
    only_like(verdicts, "{'room':'before','verdict':'match'}");
    only_like(verdicts, "{'room':'during','verdict':'incomplete'}");
    ck_assert_int_ge(object_int(only_like(verdicts, "{'room':'during'}"), "tick"), stored_ticks);

    server = program_serve("");
    char fields[128];
    snprintf(fields, sizeof fields, "'room':'during','resume':'%s'",
             object_text(welcome, "resume"));
    json_t *again;
    close(loopback_join(server->port, fields, &again));
    ck_assert_str_eq(object_text(again, "match"), object_text(welcome, "match"));
    assert_contains(program_exited(program_end(server, SIGINT), 0)->err,
                    "recovered from the journal: 1");
    assert_contains(server->err, "matches recorded: 1,");
    verdicts = program_json(program_run("replay verify --db test.db --json"));
    ck_assert_str_eq(objects_column(verdicts, "verdict"), "match match");
}

static void kill_with_two_open_matches(const char *flags)
{
    program *server = program_serve(flags);
    loopback_join(server->port, "'room':'demo-1','name':'ghost'", NULL);
    loopback_join(server->port, "'room':'other'", NULL);
    for (int rounds = 0; json_array_size(matches()) < 2;)
        keep_waiting(&rounds, "a commit");
    program_end(server, SIGKILL);
}

TEST(matches_that_a_restart_can_only_close_count_as_recorded)
{
    kill_with_two_open_matches("");
    program *server = program_serve("--tick-hz 30");
    assert_contains(program_end(server, SIGINT)->err, "matches recorded: 2,");
}

TEST(a_demo_leaves_open_matches_and_the_wait_for_exports_to_the_next_server)
{
    ck_assert_int_eq(mkdir(scratch_path("out"), 0700), 0);
    kill_with_two_open_matches("--export-dir out");
    json_t *open = matches();
    json_t *verdict =
        only_like(program_json(program_run("demo --port 0 --db test.db --seconds 1 --json")),
                  "{'verdict':'match'}");
    const char *id = object_text(verdict, "id");
    assert_same_objects(objects_like(matches(), "{'ended':false}"), open);
    only_like(matches(), "{'id':'%s','ended':true}", id);
    assert_contains(program_exited(program_run("replay prune %s --db test.db", id), 1)->err,
                    "export");

    program *server = program_serve("");
    assert_contains(program_exited(program_end(server, SIGINT), 0)->err,
                    "recovered from the journal: 2");
    ck_assert_uint_eq(count_like(program_json(program_run("replay verify --db test.db --json")),
                                 "{'verdict':'match'}"),
                      3);
}

TEST(a_second_server_on_one_database_is_refused)
{
    program *server = program_serve("");
    assert_refused(program_run("serve --port 0 --db test.db"), "another server is using it");
    program_exited(program_end(server, SIGINT), 0);
}

TEST(f6_reset_sockets_cost_only_their_own_connections)
{
    program *server = program_serve("");
    int bystander = loopback_join(server->port, "'room':'r1'", NULL);
    fs_buffer pings = {0};
    for (int i = 0; i < 200; i++)
        json_frames_append(&pings, "{'op':'ping'}");
    for (int i = 0; i < 10; i++) {
        int socket = i % 2 ? loopback_join(server->port, "'room':'r1'", NULL)
                           : loopback_connect(server->port);
        /* The server is then still writing pongs when it meets the reset. */
        loopback_write(socket, fs_buffer_bytes(&pings));
        loopback_reset(socket);
    }
    fs_buffer_free(&pings);
    loopback_say(bystander, "{'op':'ping'}");
    loopback_await(bystander, "pong");
    program_exited(program_end(server, SIGINT), 0);
    only_like(program_json(program_run("replay verify --db test.db --json")), "{'room':'r1'}");
}

TEST(an_error_arrives_although_the_client_is_still_sending)
{
    static const uint8_t oversized[64 * 1024] = {0, 1, 0, 0};
    program *server = program_serve("");
    int socket = loopback_connect(server->port);
    loopback_write(socket, (fs_bytes){oversized, sizeof oversized});
    ck_assert_str_eq(object_text(loopback_await(socket, "error"), "code"), "frame_too_large");
    ck_assert_ptr_null(loopback_read_frame(socket));
    program_exited(program_end(server, SIGINT), 0);
}

TEST(f2_a_freeze_is_reported_and_the_match_verifies)
{
    program *server = program_serve("");
    int socket = loopback_join(server->port, "'room':'r1'", NULL);
    program_freeze(server, 600);
    program_await(server, "were dropped");
    close(socket);
    program_exited(program_end(server, SIGINT), 0);
    only_like(program_json(program_run("replay verify --db test.db --json")), "{'room':'r1'}");
}

TEST(a_port_in_use_is_one_line_and_makes_no_database)
{
    int port;
    ck_assert_int_eq(listen(loopback_bind(&port), 1), 0);
    char expected[128];
    snprintf(expected, sizeof expected, "127.0.0.1:%d: address already in use", port);
    assert_refused(program_run("serve --port %d --db test.db", port), expected);
    ck_assert_int_ne(access(scratch_path("test.db"), F_OK), 0);
}

/* Permissions would not stop root. */
static const char *const unusable_databases[] = {"missing/test.db", "notes.txt/test.db", "folder",
                                                 "notes.txt"};

TEST_EACH(a_database_that_cannot_be_written_is_one_line, i, FS_COUNT(unusable_databases))
{
    scratch_write("notes.txt", "This is somebody's text, and no database.\n");
    ck_assert_int_eq(mkdir(scratch_path("folder"), 0700), 0);
    assert_refused(program_run("serve --port 0 --db %s", unusable_databases[i]),
                   unusable_databases[i]);
}

/* These are reserved for documentation, so nothing could listen even if the refusal failed. */
static const char *const other_addresses[] = {"192.0.2.1", "2001:db8::1", "::ffff:192.0.2.1"};

TEST_EACH(an_address_beyond_loopback_needs_open, i, FS_COUNT(other_addresses))
{
    assert_refused(program_run("serve --port 0 --db missing/test.db --host %s", other_addresses[i]),
                   "--open");
}

static int hp_at_spawn(const char *room)
{
    program *events = program_run("replay events %s --db test.db --json",
                                  object_text(only_like(matches(), "{'room':'%s'}", room), "id"));
    return object_int(only_like(program_json(events), "{'type':'spawned'}"), "hp");
}

TEST(the_first_pack_is_the_default_and_set_changes_it_for_one_run)
{
    scratch_write("giants.yaml", "extends: arena\nplayer: {hp: 900}\n");
    scratch_write("mice.yaml", "extends: arena\nplayer: {hp: 3}\n");
    program *server = program_serve("--pack giants.yaml --pack mice.yaml --set player.hp=901");
    close(loopback_join(server->port, "'room':'default'", NULL));
    close(loopback_join(server->port, "'room':'second','pack':'mice'", NULL));
    close(loopback_join(server->port, "'room':'built-in','pack':'arena'", NULL));
    program_exited(program_end(server, SIGINT), 0);

    ck_assert_int_eq(unlink(scratch_path("giants.yaml")), 0);
    server = program_serve("--pack giants");
    close(loopback_join(server->port, "'room':'stored'", NULL));
    program_exited(program_end(server, SIGINT), 0);

    ck_assert_int_eq(hp_at_spawn("default"), 901);
    ck_assert_int_eq(hp_at_spawn("second"), 3);
    ck_assert_int_eq(hp_at_spawn("built-in"), 100);
    ck_assert_int_eq(hp_at_spawn("stored"), 900);
}

TEST(a_bad_pack_or_setting_is_named)
{
    scratch_write("bad.yaml", "extends: arena\nplayer:\n  hp: lots\n");
    assert_refused(program_run("serve --port 0 --db test.db --pack bad.yaml"),
                   "bad.yaml:3: player.hp: expected a whole number");
    assert_refused(program_run("serve --port 0 --db test.db --set player.hq=1"), "player.hq");
}

TEST(variables_stand_in_for_flags_and_a_flag_wins)
{
    program *server = program_listening(
        program_start("FORMSHIFT_PORT=0 FORMSHIFT_DB=test.db FORMSHIFT_TICK_HZ=20 "
                      "FORMSHIFT_MAX_ROOM_SIZE=1 FORMSHIFT_SET=player.hp=7;energy.max=9 "
                      "serve --tick-hz 30"));
    json_t *welcome;
    int first = loopback_join(server->port, "'room':'r1'", &welcome);
    ck_assert_int_eq(object_int(welcome, "tick_hz"), 30);
    int second = loopback_connect(server->port);
    loopback_say(second, "{'op':'join','protocol':1,'room':'r1'}");
    ck_assert_str_eq(object_text(loopback_await(second, "error"), "code"), "room_full");
    close(first);
    close(second);
    program_exited(program_end(server, SIGINT), 0);
    ck_assert_int_eq(hp_at_spawn("r1"), 7);

    assert_refused(program_run("FORMSHIFT_TICK_HZ=9 serve --port 0 --db test.db"),
                   "FORMSHIFT_TICK_HZ: expected a whole number from 10 to 240");
}
