#include "server.h"

#include "census.h"
#include "core/recovery.h"
#include "disk.h"
#include "packs.h"
#include "plan.h"
#include "run.h"
#include "wires.h"

#define START_UNIX_MS INT64_C(1700000000000)

typedef struct server_state {
    fs_core *core;
    fs_gateway gateway;
    fs_pack packs[PACK_COUNT];
    int life;
    bool is_stopping;
    uint64_t drain_ends_ns;
    uint64_t down_ns; /* How long it stays down, once it has stopped. */
    uint64_t deadline_ns;
    uint64_t busy_until_ns;
    uint64_t overloaded_until_ns;
    uint64_t strained_until_ns;

    uint64_t monotonic_offset_ns;
    int64_t unix_offset_ms;
    uint64_t played_ns;
    uint64_t paced_ns; /* When the last tick would have been due, if none had come in a burst. */
} server_state;

static server_state server;

static fs_core_time core_time(void)
{
    return (fs_core_time){run.now_ns + server.monotonic_offset_ns,
                          START_UNIX_MS + (int64_t)(run.now_ns / MS) + server.unix_offset_ms};
}

static uint64_t tick_ns(void)
{
    return SECONDS / (uint64_t)plan.core.tick_hz;
}

static void recover(disk_match *match)
{
    if (!match->has_gap)
        disk_begin_take(match);
    fs_bytes file = fs_buffer_bytes(&match->file);
    fs_error why = {""};
    fs_recovery outcome = fs_recovery_take_up(server.core, fs_match_source_of(&file), &why);
    narrate("recovers %s at tick %d: %s", match->id.text, match->ticks, why.message);
    REQUIRE((outcome == FS_RECOVERY_UNSOUND) == match->has_gap, "the match %s %s: %s",
            match->id.text, match->has_gap ? "has a gap, but was recovered" : "was not recovered",
            why.message);
    if (outcome == FS_RECOVERY_CLOSED)
        match->takes->recovered_ticks = 0;
    census_note(outcome == FS_RECOVERY_REOPENED ? SAW_REOPENED
                : outcome == FS_RECOVERY_CLOSED ? SAW_CLOSED_BY_RECOVERY
                                                : SAW_UNSOUND);
}

static void start(void)
{
    narrate("the server starts");
    if (server.life > 0 && chance(10))
        plan.core.tick_hz = PICK(10, 20, 30);
    fs_core_def def = plan.core;
    def.packs = server.packs;
    def.pack_count = PACK_COUNT;
    roll_bytes(def.match_key, sizeof def.match_key);
    server.gateway = (fs_gateway){0};
    wires_plug_in(&def.host, &server.gateway);
    disk_mount(&def.host, ++server.life);
    server.monotonic_offset_ns = ms_between(0, INT32_MAX);
    server.gateway.site.core = server.core = fs_core_create(&def, core_time());
    for (disk_match *match = disk_matches(); match; match = match->next)
        if (match->record_count > 0 && !match->has_end)
            recover(match);
    fs_recovery_finish(server.core, core_time());
    server.deadline_ns = server.paced_ns = run.now_ns;
    server.drain_ends_ns = NEVER;
}

void server_begin(void)
{
    server = (server_state){0};
    for (size_t i = 0; i < PACK_COUNT; i++)
        server.packs[i] = *packs_at(i, 0);
    start();
}

static void destroy(void)
{
    fs_core_stats stats = fs_core_stats_of(server.core);
    for (size_t role = 0; role < FS_COUNT(stats.clients); role++)
        REQUIRE(stats.clients[role] == 0, "the core still counts a %s", fs_role_names[role]);
    fs_core_destroy(server.core);
    fs_gateway_free(&server.gateway);
    server.core = NULL;
    server.is_stopping = false;
    server.busy_until_ns = 0;
    server.deadline_ns = server.down_ns == NEVER ? NEVER : run.now_ns + server.down_ns;
}

/* However late it is, it may run only so far ahead of the pace. */
static void count_tick(void)
{
    census_note(SAW_TICK);
    server.played_ns += tick_ns();
    uint64_t now_ns = run.now_ns;
    server.paced_ns = (server.paced_ns > now_ns ? server.paced_ns : now_ns) + tick_ns();
    REQUIRE(server.paced_ns - now_ns <= FS_CATCH_UP_NS_MAX + 3 * tick_ns(),
            "ticks came in a burst");
    if (now_ns < server.overloaded_until_ns)
        server.busy_until_ns = now_ns + tick_ns() + roll(tick_ns());
}

static void advance(void)
{
    uint64_t ticks = fs_core_stats_of(server.core).ticks;
    uint64_t deadline_ns = fs_core_advance(server.core, core_time());
    uint64_t now_ns = core_time().monotonic_ns;
    server.deadline_ns = run.now_ns + (deadline_ns > now_ns ? deadline_ns - now_ns : 0);
    REQUIRE(server.deadline_ns <= run.now_ns + tick_ns() + 1, "the deadline is over a tick away");
    for (; ticks < fs_core_stats_of(server.core).ticks; ticks++)
        count_tick();
    REQUIRE(run.now_ns < server.drain_ends_ns || fs_core_has_drained(server.core),
            "the drain has outlasted its deadline");
    if (fs_core_has_drained(server.core))
        server_stop(server.down_ns);
}

void server_step(void)
{
    if (run.now_ns < server.busy_until_ns)
        return;
    if (!server.core && run.now_ns >= server.deadline_ns)
        start();
    /* As in libuv, timers come before reads. A timer may also fire early. */
    if (server_core() && (run.now_ns >= server.deadline_ns || chance(16)))
        advance();
    if (server.core)
        fs_core_set_time(server.core, core_time().monotonic_ns);
    wires_serve(server_core() ? &server.gateway : NULL, server.life);
    if (server.core && server.is_stopping && fs_core_stats_of(server.core).connections == 0) {
        disk_flush();
        destroy();
    }
}

uint64_t server_deadline_ns(void)
{
    if (server.is_stopping)
        return NEVER;
    return server.deadline_ns > server.busy_until_ns ? server.deadline_ns : server.busy_until_ns;
}

fs_core *server_core(void)
{
    return server.is_stopping ? NULL : server.core;
}

bool server_is_down(void)
{
    return !server.core;
}

bool server_is_leaving(void)
{
    return !server_core() || server.drain_ends_ns != NEVER;
}

uint64_t server_strained_until_ns(void)
{
    return server.strained_until_ns;
}

int server_life(void)
{
    return server.life;
}

uint64_t server_played_ns(void)
{
    return server.played_ns;
}

/* The core is then stopped, with nobody to hear, so that each take gets its last ticks. */
void server_crash(uint64_t down_ns)
{
    server.down_ns = down_ns;
    disk_lose_power();
    wires_reset_all();
    fs_core_stop(server.core);
    destroy();
}

void server_stop(uint64_t down_ns)
{
    server.down_ns = down_ns;
    server.is_stopping = true;
    fs_core_stop(server.core);
}

void server_drain(int32_t seconds, uint64_t down_ns)
{
    server.down_ns = down_ns;
    fs_core_set_time(server.core, core_time().monotonic_ns);
    fs_core_drain(server.core, seconds);
    uint64_t ends_ns = run.now_ns + (uint64_t)seconds * SECONDS;
    if (ends_ns < server.drain_ends_ns)
        server.drain_ends_ns = ends_ns;
}

void server_offer_pack(size_t pack, size_t revision)
{
    server.packs[pack] = *packs_at(pack, revision);
    fs_core_offer_pack(server.core, &server.packs[pack]);
}

static void strain(uint64_t for_ns)
{
    if (server.strained_until_ns < run.now_ns + for_ns)
        server.strained_until_ns = run.now_ns + for_ns;
}

void server_stall(uint64_t for_ns)
{
    strain(for_ns);
    server.busy_until_ns = run.now_ns + for_ns;
}

void server_overload(uint64_t for_ns)
{
    strain(for_ns);
    server.overloaded_until_ns = run.now_ns + for_ns;
}

void server_jump_clocks(uint64_t monotonic_ns, int64_t unix_ms)
{
    strain(0);
    server.monotonic_offset_ns += monotonic_ns;
    server.unix_offset_ms = unix_ms;
    server.deadline_ns = run.now_ns;
    /* The time that it finds missing is its to catch up with. */
    server.paced_ns = run.now_ns;
}
