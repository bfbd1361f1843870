/* What a server tells Agones, on a clock of the test's own. */
#include <stdio.h>

#include "agones/life_cycle.h"
#include "support/test.h"

#define COUNTER "PATCH /v1beta1/counters/rooms "
#define DIFF(number) COUNTER "{\"countDiff\":\"" #number "\"}"
#define READY "POST /ready {}"
#define ALLOCATE "POST /allocate {}"

enum { CAPACITY = 10, ALLOCATION_MS = 60000 };

static fs_life_cycle life;
static fs_game_server agones;
static fs_occupancy server;
static uint64_t now_ms;

static void expect_at(int line, const char *expected)
{
    char text[128] = "";
    fs_sidecar_request request = fs_life_cycle_next(&life, &server, now_ms);
    if (request.target) {
        snprintf(text, sizeof text, "%s %s", request.target, request.body);
        fs_life_cycle_accepted(&life);
    }
    ck_assert_msg(strcmp(text, expected) == 0, "line %d: expected `%s`; got `%s`", line, expected,
                  text);
}

#define expect(request) expect_at(__LINE__, request)

static void show(fs_game_server_state state, int64_t count)
{
    agones.state = state;
    agones.count = count;
    fs_life_cycle_see(&life, &agones, now_ms);
}

static void allocate(int64_t rooms)
{
    agones.allocation_mark++;
    show(FS_GAME_SERVER_ALLOCATED, agones.count + rooms);
}

static void open_room(void)
{
    server.rooms++;
    server.rooms_opened++;
}

static void start(void)
{
    fs_life_cycle_free(&life);
    life = (fs_life_cycle){.allocation_ms = ALLOCATION_MS};
    agones = (fs_game_server){.has_counter = true, .capacity = CAPACITY};
    server = (fs_occupancy){0};
    now_ms = 1;
    show(FS_GAME_SERVER_OTHER, 0);
    expect("");
    server.takes_rooms = true;
    expect(READY);
    show(FS_GAME_SERVER_FREE, 0);
    expect("");
}

TEST(an_allocated_room_is_counted_once_and_an_empty_server_is_ready_again)
{
    start();
    allocate(1);
    expect("");
    open_room();
    expect("");
    now_ms += ALLOCATION_MS;
    expect("");
    server.rooms = 0;
    expect(READY);
    expect(DIFF(-1));
    expect("");
}

TEST(an_allocation_that_nobody_comes_for_is_given_back)
{
    start();
    allocate(1);
    now_ms += ALLOCATION_MS - 1;
    expect("");
    now_ms++;
    expect(READY);
    expect(DIFF(-1));
}

TEST(later_rooms_do_not_keep_an_unused_allocation_alive)
{
    start();
    allocate(1);
    for (int i = 0; i < 3; i++) {
        allocate(1);
        open_room();
        expect("");
        now_ms += ALLOCATION_MS / 3;
    }
    expect(DIFF(-1));
}

TEST(an_allocation_without_a_count_holds_the_server_too)
{
    start();
    allocate(0);
    expect("");
    open_room();
    expect(DIFF(1));
}

TEST(a_room_that_was_not_allocated_is_counted_and_protected)
{
    start();
    open_room();
    expect(ALLOCATE);
    expect(DIFF(1));
    allocate(0);
    show(FS_GAME_SERVER_ALLOCATED, 1);
    now_ms += FS_LIFE_CYCLE_ECHO_MS;
    expect("");
    /* This one is for another room. */
    allocate(1);
    expect("");
}

TEST(a_room_that_outruns_word_of_its_allocation_is_counted_once)
{
    start();
    open_room();
    expect(ALLOCATE);
    allocate(1);
    expect("");
}

TEST(a_stream_that_stalls_does_not_count_a_room_twice)
{
    start();
    allocate(0);
    open_room();
    expect(DIFF(1));
    now_ms += FS_LIFE_CYCLE_ECHO_MS;
    expect(COUNTER "{\"count\":\"1\"}");
    allocate(1);
    show(FS_GAME_SERVER_ALLOCATED, 2);
    expect(DIFF(-1));
}

TEST(rooms_are_matched_with_allocations_after_an_outage)
{
    start();
    life.is_watching = false;
    open_room();
    open_room();
    expect("");
    now_ms += ALLOCATION_MS;
    allocate(3);
    expect("");
    now_ms += ALLOCATION_MS;
    expect(DIFF(-1));
}

TEST(an_allocation_that_crosses_a_change_is_kept)
{
    start();
    allocate(1);
    now_ms += ALLOCATION_MS;
    expect(READY);
    expect(DIFF(-1));
    allocate(1);
    expect("");
    show(FS_GAME_SERVER_OTHER, 2);
    show(FS_GAME_SERVER_OTHER, 1);
    expect("");
    show(FS_GAME_SERVER_FREE, 1);
    expect(ALLOCATE);
    allocate(0);
    expect("");
}

TEST(a_change_that_does_not_show_is_repeated_in_a_form_that_cannot_add_up)
{
    start();
    open_room();
    expect(ALLOCATE);
    expect(DIFF(1));
    now_ms += FS_LIFE_CYCLE_ECHO_MS - 1;
    expect("");
    now_ms++;
    expect(ALLOCATE);
    expect(COUNTER "{\"count\":\"1\"}");
}

TEST(a_server_that_takes_no_rooms_is_full_until_it_does)
{
    start();
    allocate(2);
    open_room();
    server.takes_rooms = false;
    expect(DIFF(8));
    show(FS_GAME_SERVER_ALLOCATED, CAPACITY);
    expect("");
    server.takes_rooms = true;
    expect(DIFF(-8));
}

TEST(the_count_stops_at_the_capacity)
{
    start();
    allocate(CAPACITY);
    for (int i = 0; i <= CAPACITY; i++)
        open_room();
    expect("");
    server.rooms -= 2;
    expect(DIFF(-1));
}

TEST(a_retiring_server_waits_for_its_rooms_and_its_allocations)
{
    start();
    agones.is_retiring = true;
    allocate(1);
    expect(DIFF(9));
    show(FS_GAME_SERVER_ALLOCATED, CAPACITY);
    ck_assert(!fs_life_cycle_should_drain(&life, &server, now_ms));
    open_room();
    now_ms += ALLOCATION_MS;
    ck_assert(!fs_life_cycle_should_drain(&life, &server, now_ms));
    server.rooms = 0;
    expect("");
    ck_assert(fs_life_cycle_should_drain(&life, &server, now_ms));
}

TEST_EACH(a_line_that_is_no_game_server_is_refused, index, 5)
{
    static const char *const cases[][2] = {
        {"<html>", "expected a GameServer; got <html>"},
        {"{\"error\":{\"code\":14}}", "expected a GameServer; got {\"error\""},
        {"{\"result\":{\"status\":{\"counters\":{\"rooms\":{\"count\":\"-1\"}}}}}", "count: "},
        {"{\"result\":{\"status\":{\"counters\":{\"rooms\":{\"capacity\":[]}}}}}", "capacity: "},
        {"{\"result\":{\"object_meta\":{\"deletion_timestamp\":\"x\"}}}", "deletion_timestamp: "},
    };
    fs_error error;
    ck_assert(!fs_game_server_parse(fs_text_of(cases[index][0]), &agones, &error));
    assert_contains(error.message, cases[index][1]);
}
