/* The admin port's API, against the real program. */
#include <sqlite3.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "disk/file.h"
#include "support/admin_client.h"
#include "support/loopback.h"

#define OLD_SECRET "fedcba9876543210fedcba9876543210"
#define NO_MATCH "00000000-0000-4000-8000-000000000000"

typedef struct joined {
    int socket;
    json_t *welcome;
} joined;

static int sockets[8];
static size_t socket_count;

/* The server would wait a moment for each client that is still open. */
static void stop(program *server)
{
    while (socket_count > 0)
        close(sockets[--socket_count]);
    program_exited(program_end(server, SIGINT), 0);
}

static joined join(const program *server, const char *fields)
{
    joined client;
    client.socket = loopback_join(server->port, fields, &client.welcome);
    sockets[socket_count++] = client.socket;
    return client;
}

static void assert_closed_with(joined client, const char *code, const char *message)
{
    json_t *error = loopback_await(client.socket, "error");
    ck_assert_str_eq(object_text(error, "code"), code);
    assert_contains(object_text(error, "message"), message);
}

static const char *const guarded[] = {"GET /rooms",         "GET /rooms/r1", "POST /rooms/r1/kick",
                                      "POST /rooms/r1/end", "POST /drain",   "GET /matches/1",
                                      "GET /matches/1.fsr"};

TEST(the_api_takes_either_secret_and_nothing_else)
{
    static const char *const wrong[] = {NULL, "", "0123456789abcdef", (JWT_SECRET "0"),
                                        "0123456789abcdef0123456789abcdeF"};
    program *server =
        program_start("FORMSHIFT_SECRET=" JWT_SECRET " FORMSHIFT_PREVIOUS_SECRET=" OLD_SECRET
                      " FORMSHIFT_ADMIN_PORT=0 serve --port 0 --db test.db --log-level debug");
    int port = admin_port_of(program_listening(server));
    for (size_t i = 0; i < FS_COUNT(guarded); i++) {
        for (size_t w = 0; w < FS_COUNT(wrong); w++) {
            admin_answer answer = admin_ask_with(port, wrong[w], guarded[i], "");
            admin_expect(answer, 401, "{'code':'unauthorized'}");
            assert_contains(answer.head, "WWW-Authenticate: Bearer\r\n");
        }
    }
    const char *ticket = jwt_of("'room':'r1','role':'director'");
    admin_expect(admin_ask_with(port, ticket, "GET /rooms", ""), 401, "{}");
    admin_expect(admin_ask_with(port, JWT_SECRET, "GET /rooms", ""), 200, "{'rooms':[]}");
    admin_expect(admin_ask_with(port, OLD_SECRET, "GET /rooms", ""), 200, "{'rooms':[]}");
    admin_expect(admin_ask_with(port, NULL, "GET /readyz", ""), 200, "{'status':'ready'}");
    stop(server);
    assert_contains(server->err, "admin: refused a request");
    ck_assert_ptr_null(strstr(server->err, "0123456789abcdef"));
    ck_assert_ptr_null(strstr(server->err, OLD_SECRET));
}

TEST(with_no_secret_the_api_says_how_to_set_one)
{
    program *server = program_serve("--admin-port 0");
    int port = admin_port_of(server);
    for (size_t i = 0; i < FS_COUNT(guarded); i++) {
        json_t *error =
            admin_expect(admin_ask_with(port, "", guarded[i], ""), 403, "{'code':'no_secret'}");
        assert_contains(object_text(error, "message"), "--secret-file");
    }
    admin_expect(admin_ask_with(port, NULL, "GET /healthz", ""), 200, "{'status':'ok'}");
    stop(server);
}

TEST(the_port_is_off_unless_asked_for_and_a_taken_one_is_an_error)
{
    program *server = program_exited(program_end(program_serve(""), SIGINT), 0);
    ck_assert_ptr_null(strstr(server->err, "admin"));
    int port;
    ck_assert_int_eq(listen(loopback_bind(&port), 1), 0);
    assert_refused(program_run("serve --port 0 --db test.db --admin-port %d", port),
                   "the admin port: cannot listen on 127.0.0.1:");
}

/* Its pack is a pipe, so it goes on starting until the test writes to that. */
TEST(a_server_that_is_starting_is_healthy_but_not_ready)
{
    ck_assert_int_eq(mkfifo(scratch_path("slow.yaml"), 0600), 0);
    program *server = program_start("FORMSHIFT_SECRET=" JWT_SECRET
                                    " serve --port 0 --admin-port 0 --db test.db --pack slow.yaml");
    admin_expect(admin_ask(server, "GET /healthz", ""), 200, "{'status':'starting'}");
    admin_expect(admin_ask(server, "GET /readyz", ""), 503, "{'cause':'starting'}");
    admin_expect(admin_ask(server, "GET /rooms", ""), 503, "{'code':'not_running'}");
    ck_assert(admin_metric(server, "formshift_ready") == 0);
    scratch_write("slow.yaml", "extends: arena\n");
    admin_await(server, "GET /readyz", "{'status':'ready'}");
    stop(server);
}

TEST(rooms_are_listed_and_shown_under_any_name)
{
    program *server = admin_serve("");
    joined ann = join(server, "'room':'狼 a/b+%?','name':'<ann>'");
    join(server, "'room':'狼 a/b+%?','role':'spectator'");
    join(server, "'room':'r2'");
    json_t *rooms = json_object_get(admin_ask(server, "GET /rooms", "").json, "rooms");
    ck_assert_uint_eq(json_array_size(rooms), 2);
    only_like(rooms, "{'room':'狼 a/b+%%?','match':'%s','pack':'arena','players':1,'spectators':1}",
              object_text(ann.welcome, "match"));

    json_t *room = admin_expect(admin_ask(server, "GET /rooms/%E7%8b%BC%20a%2Fb+%25%3F", ""), 200,
                                "{'players':1,'directors':0}");
    json_t *clients = json_object_get(room, "clients");
    only_like(clients,
              "{'role':'player','name':'<ann>','player':null,'entity':%d,'connected':true}",
              object_int(ann.welcome, "entity"));
    only_like(clients, "{'role':'spectator','entity':null}");
    stop(server);
}

TEST(a_kick_finds_an_entity_a_player_or_a_spectator)
{
    program *server = admin_serve("");
    fs_error text;
    fs_error_set(&text, "'room':'r1','ticket':'%s'", jwt_of("'room':'r1','sub':'u7'"));
    joined first = join(server, "'room':'r1'");
    joined ticketed = join(server, text.message);
    joined spectator = join(server, "'room':'r1','role':'spectator'");
    join(server, "'room':'r1','name':'stays'");

    admin_expect(admin_ask(server, "POST /rooms/r1/kick", "{'entity':1,'reason':'Be kind'}"), 200,
                 "{}");
    assert_closed_with(first, "kicked", "Be kind");
    json_t *answer = admin_ask(server, "POST /rooms/r1/kick", "{'player':'u7'}").json;
    only_like(json_object_get(answer, "kicked"), "{'player':'u7','entity':2}");
    assert_closed_with(ticketed, "kicked", "an operator");
    admin_expect(admin_ask(server, "POST /rooms/r1/kick", "{'client':3}"), 200, "{}");
    assert_closed_with(spectator, "kicked", "an operator");

    json_t *room = admin_await(server, "GET /rooms/r1", "{'players':1,'spectators':0}").json;
    ck_assert_str_eq(objects_column(json_object_get(room, "clients"), "name"), "stays");
    admin_expect(admin_ask(server, "POST /rooms/r1/kick", "{'entity':1}"), 404,
                 "{'code':'unknown_client'}");
    stop(server);
    assert_contains(server->err, "admin: kicked client 2 from the room \"r1\"");
    program_exited(program_run("replay verify --db test.db"), 0);
}

static const struct {
    const char *line;
    const char *body;
    int status;
    const char *code;
    const char *message;
} mistakes[] = {
    {"GET /", "", 404, "not_found", "try /healthz"},
    {"GET /rooms/", "", 404, "not_found", ""},
    {"GET /drain", "", 405, "bad_method", "expected POST"},
    {"DELETE /rooms/r1", "", 405, "bad_method", "expected GET"},
    {"GET /rooms/r2", "", 404, "unknown_room", "\"r2\""},
    {"POST /rooms/r1%00x/end", "", 404, "unknown_room", ""},
    {"POST /rooms/%ff%0a/end", "", 404, "unknown_room", "\"??\""},
    {"POST /rooms/" JWT_SECRET JWT_SECRET "x/end", "", 404, "unknown_room", ""},
    {"GET /rooms/r%1", "", 400, "bad_request", "hex digits"},
    {"GET /rooms/%zz", "", 400, "bad_request", "hex digits"},
    {"POST /rooms/r1/kick", "", 400, "bad_request", "exactly one of"},
    {"POST /rooms/r1/kick", "{'player':''}", 400, "bad_request", "exactly one of"},
    {"POST /rooms/r1/kick", "{'entity':1,'client':1}", 400, "bad_request", "exactly one of"},
    {"POST /rooms/r1/kick", "{'entity':0}", 400, "bad_request", "entity: expected"},
    {"POST /rooms/r1/kick", "{'entity':4294967297}", 400, "bad_request", "entity: expected"},
    {"POST /rooms/r1/kick", "{'entity':'1'}", 400, "bad_request", "got text"},
    {"POST /rooms/r1/end", "{'result':'a\\nb'}", 400, "bad_request", "result: expected"},
    {"POST /rooms/r1/end", "result=red", 400, "bad_request", "expected a JSON object"},
    {"POST /rooms/r1/end", "[]", 400, "bad_request", "expected a JSON object"},
    {"POST /drain", "{'second':5}", 400, "bad_request", "unknown key \"second\""},
    {"POST /drain", "{'seconds':-1}", 400, "bad_request", "seconds: expected"},
    {"POST /drain?seconds=600", "", 400, "bad_request", "not as a query"},
    {"GET /matches/" NO_MATCH, "", 404, "unknown_match", NO_MATCH},
    {"GET /matches/" NO_MATCH ".fsr", "", 404, "unknown_match", NO_MATCH},
    {"GET /matches/..%2Ftest.db", "", 404, "unknown_match", ""},
};

TEST(a_mistake_is_named_and_changes_nothing)
{
    program *server = admin_serve("");
    join(server, "'room':'r1'");
    join(server, "'room':'" JWT_SECRET JWT_SECRET "'");
    for (size_t i = 0; i < FS_COUNT(mistakes); i++) {
        json_t *error = admin_expect(admin_ask(server, mistakes[i].line, mistakes[i].body),
                                     mistakes[i].status, "{}");
        ck_assert_str_eq(object_text(error, "code"), mistakes[i].code);
        assert_contains(object_text(error, "message"), mistakes[i].message);
    }
    json_t *rooms = json_object_get(admin_ask(server, "GET /rooms", "").json, "rooms");
    ck_assert_str_eq(objects_column(rooms, "players"), "1 1");
    admin_expect(admin_ask(server, "GET /readyz", ""), 200, "{'status':'ready'}");
    stop(server);
}

static fs_error match_request(joined client, const char *suffix)
{
    fs_error line;
    fs_error_set(&line, "GET /matches/%s%s", object_text(client.welcome, "match"), suffix);
    return line;
}

static void assert_file_is_the_export(program *server, joined client)
{
    fs_buffer exported = {0};
    fs_error error;
    program_exited(
        program_run("replay export %s out.fsr --db test.db", object_text(client.welcome, "match")),
        0);
    ck_assert(fs_file_read(scratch_path("out.fsr"), &exported, &error));
    fs_error line = match_request(client, ".fsr");
    admin_answer file = admin_ask(server, line.message, "");
    char length[64];
    snprintf(length, sizeof length, "Content-Length: %zu\r\n", exported.size);
    assert_contains(file.head, length);
    ck_assert_uint_eq(file.body.size, exported.size);
    ck_assert(memcmp(file.body.data, exported.data, exported.size) == 0);
    fs_buffer_free(&exported);
}

TEST(an_ended_room_gives_the_result_that_its_clients_heard_and_a_file_that_verifies)
{
    program *server = admin_serve("");
    joined ann = join(server, "'room':'r1'");
    fs_error line = match_request(ann, "");
    admin_await(server, line.message, "{'ended':false,'checksum':null,'whole':true}");
    admin_expect(admin_ask(server, "POST /rooms/r1/end", "{'result':'赤 wins'}"), 200,
                 "{'room':'r1'}");
    json_t *heard = loopback_await(ann.socket, "result");
    json_t *match = admin_expect(admin_ask(server, line.message, ""), 200,
                                 "{'room':'r1','ended':true,'result':'赤 wins','whole':true}");
    ck_assert_str_eq(object_text(match, "id"), object_text(heard, "match"));
    ck_assert_int_eq(object_int(match, "ticks"), object_int(heard, "ticks"));
    ck_assert_str_eq(object_text(match, "checksum"), object_text(heard, "checksum"));
    assert_file_is_the_export(server, ann);
    only_like(program_json(program_run("replay verify out.fsr --json")), "{'checksum':'%s'}",
              object_text(heard, "checksum"));
    stop(server);
    assert_contains(server->err, "admin: ended the room \"r1\" with the result \"赤 wins\"");
}

static void edit_database(const char *sql)
{
    sqlite3 *db;
    ck_assert_int_eq(sqlite3_open(scratch_path("test.db"), &db), SQLITE_OK);
    sqlite3_busy_timeout(db, 60000);
    ck_assert_int_eq(sqlite3_exec(db, sql, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(db);
}

TEST(a_damaged_match_is_not_whole_and_its_file_comes_in_many_pieces)
{
    program *server = admin_serve("");
    joined ann = join(server, "'room':'r1'");
    admin_expect(admin_ask(server, "POST /rooms/r1/end", ""), 200, "{}");
    loopback_await(ann.socket, "result");
    edit_database("DELETE FROM records WHERE sequence = 1;"
                  "WITH n(i) AS (VALUES (1000) UNION SELECT i + 1 FROM n WHERE i < 1100)"
                  " INSERT INTO records SELECT 1, i, randomblob(10000) FROM n");
    fs_error line = match_request(ann, "");
    admin_expect(admin_ask(server, line.message, ""), 200,
                 "{'ended':true,'whole':false,'problem':'record 1 is missing'}");
    assert_file_is_the_export(server, ann);
    stop(server);
}

TEST(a_drain_tells_clients_and_a_nearer_deadline_holds)
{
    program *server = admin_serve("");
    joined ann = join(server, "'room':'r1'");
    admin_expect(admin_ask(server, "POST /drain", "{'seconds':600}"), 200, "{'draining':true}");
    admin_expect(admin_ask(server, "GET /readyz", ""), 503, "{'cause':'draining'}");
    admin_expect(admin_ask(server, "GET /healthz", ""), 200, "{'status':'ok'}");
    ck_assert_int_eq(object_int(loopback_await(ann.socket, "draining"), "seconds"), 600);
    ck_assert(admin_metric(server, "formshift_draining") == 1);
    admin_expect(admin_ask(server, "POST /drain", "{'seconds':0}"), 200, "{}");
    assert_closed_with(ann, "shutting_down", "");
    close(ann.socket);
    program_exited(program_wait(server), 0);
    assert_contains(server->err, "admin: asked for a drain of at most 600 s");
}

TEST(a_full_server_is_not_ready)
{
    program *server = admin_serve("--max-rooms 1");
    join(server, "'room':'r1'");
    admin_expect(admin_await(server, "GET /readyz", "{'status':'not_ready'}"), 503,
                 "{'cause':'too_many_rooms'}");
    admin_expect(admin_ask(server, "POST /rooms/r1/end", ""), 200, "{}");
    admin_expect(admin_await(server, "GET /readyz", "{'status':'ready'}"), 200, "{}");
    stop(server);
}

TEST(a_failing_disk_shows_in_health_but_does_not_fail_it)
{
    program *server = admin_serve("");
    edit_database("CREATE TRIGGER broken BEFORE INSERT ON records"
                  " BEGIN SELECT RAISE(FAIL, 'out of order'); END");
    join(server, "'room':'r1'");
    json_t *health = admin_expect(admin_await(server, "GET /healthz", "{'cause':'disk_failing'}"),
                                  200, "{'status':'degraded'}");
    assert_contains(object_text(health, "message"), "out of order");
    ck_assert(admin_metric(server, "formshift_journal_failing") == 1);
    ck_assert(admin_metric(server, "formshift_journal_lag_seconds") > 0);
    ck_assert(admin_metric(server, "formshift_journal_queued_bytes") > 0);
    edit_database("DROP TRIGGER broken");
    admin_await(server, "GET /healthz", "{'status':'ok'}");
    stop(server);
}
