#include "server.h"

#include "census.h"
#include "core/operating.h"
#include "core/recovery.h"
#include "disk.h"
#include "packs.h"
#include "plan.h"
#include "run.h"
#include "wires.h"

#define START_UNIX_MS INT64_C(1700000000000)

/* What a thread would have to itself. */
typedef struct loop {
    fs_core *core;
    fs_gateway gateway;
    uint64_t deadline_ns;
    uint64_t busy_until_ns;
    uint64_t overloaded_until_ns;
    uint64_t paced_ns; /* When the last tick would have been due, if none had come in a burst. */
    bool has_ticked;   /* Since `played_ns` last rose. */
} loop;

typedef struct server_state {
    fs_crew *crew; /* NULL while it is down. */
    loop loops[CORES_MAX];
    fs_pack packs[PACK_COUNT];
    int life;
    bool is_stopping;
    uint64_t drain_ends_ns;
    uint64_t down_ns; /* How long it stays down, once it has stopped. */
    uint64_t start_ns;
    uint64_t strained_until_ns;

    uint64_t monotonic_offset_ns;
    int64_t unix_offset_ms;
    uint64_t played_ns;
} server_state;

static server_state server;

#define EACH_LOOP(self)                                                                            \
    for (loop *self = server.loops; self < server.loops + plan.core_count; self++)

static fs_core_time core_time(void)
{
    return (fs_core_time){run.now_ns + server.monotonic_offset_ns,
                          START_UNIX_MS + (int64_t)(run.now_ns / MS) + server.unix_offset_ms};
}

static uint64_t tick_ns(void)
{
    return SECONDS / (uint64_t)plan.core.tick_hz;
}

static fs_label room_of(const disk_match *match)
{
    fs_bytes file = fs_buffer_bytes(&match->file);
    fs_replay *replay = fs_replay_open(&(fs_replay_def){.source = fs_match_source_of(&file),
                                                        .find_revision = packs_find_revision});
    fs_label room = fs_replay_report_of(replay)->room;
    fs_replay_close(replay);
    return room;
}

static void recover(disk_match *match)
{
    if (!match->has_gap)
        disk_begin_take(match);
    fs_bytes file = fs_buffer_bytes(&match->file);
    fs_error why = {""};
    fs_label room = room_of(match);
    fs_placement *placement = fs_crew_place(server.crew, fs_text_of(room.text));
    fs_recovery outcome = fs_recovery_take_up(server.loops[placement->core_index].core,
                                              fs_match_source_of(&file), &why);
    fs_crew_release(server.crew, placement);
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
    disk_mount(&def.host, ++server.life);
    server.monotonic_offset_ns = ms_between(0, INT32_MAX);
    def.crew = server.crew = fs_crew_create(plan.core_count);
    EACH_LOOP (self) {
        *self = (loop){.deadline_ns = run.now_ns, .paced_ns = run.now_ns};
        wires_plug_in(&def.host, &self->gateway);
        roll_bytes(def.match_key, sizeof def.match_key);
        def.host.context = self;
        def.crew_index = (int32_t)(self - server.loops);
        self->gateway.site.core = self->core = fs_core_create(&def, core_time());
    }
    for (disk_match *match = disk_matches(); match; match = match->next)
        if (match->record_count > 0 && !match->has_end)
            recover(match);
    EACH_LOOP (self)
        fs_recovery_finish(self->core, core_time());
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
    EACH_LOOP (self) {
        fs_core_stats stats = fs_core_stats_of(self->core);
        for (size_t role = 0; role < FS_COUNT(stats.clients); role++)
            REQUIRE(stats.clients[role] == 0, "a core still counts a %s", fs_role_names[role]);
        REQUIRE(server.crew->members[self - server.loops].weight == 0, "a core still has a burden");
        fs_core_destroy(self->core);
        fs_gateway_free(&self->gateway);
    }
    REQUIRE(server.crew->rooms == 0, "the crew still counts rooms");
    fs_crew_destroy(server.crew);
    server.crew = NULL;
    server.is_stopping = false;
    server.start_ns = server.down_ns == NEVER ? NEVER : run.now_ns + server.down_ns;
}

static void count_played_time(void)
{
    EACH_LOOP (self)
        if (!self->has_ticked)
            return;
    server.played_ns += tick_ns();
    EACH_LOOP (self)
        self->has_ticked = false;
}

/* However late it is, it may run only so far ahead of the pace. */
static void count_tick(loop *self)
{
    census_note(SAW_TICK);
    self->has_ticked = true;
    count_played_time();
    uint64_t now_ns = run.now_ns;
    self->paced_ns = (self->paced_ns > now_ns ? self->paced_ns : now_ns) + tick_ns();
    REQUIRE(self->paced_ns - now_ns <= FS_CATCH_UP_NS_MAX + 3 * tick_ns(), "ticks came in a burst");
    if (now_ns < self->overloaded_until_ns)
        self->busy_until_ns = now_ns + tick_ns() + roll(tick_ns());
}

static void advance(loop *self)
{
    uint64_t ticks = fs_core_stats_of(self->core).ticks;
    uint64_t deadline_ns = fs_core_advance(self->core, core_time());
    uint64_t now_ns = core_time().monotonic_ns;
    self->deadline_ns = run.now_ns + (deadline_ns > now_ns ? deadline_ns - now_ns : 0);
    REQUIRE(self->deadline_ns <= run.now_ns + tick_ns() + 1, "the deadline is over a tick away");
    for (; ticks < fs_core_stats_of(self->core).ticks; ticks++)
        count_tick(self);
    REQUIRE(run.now_ns < server.drain_ends_ns || fs_core_has_drained(self->core),
            "the drain has outlasted its deadline");
}

static void serve_wires(loop *self)
{
    fs_core_set_time(self->core, core_time().monotonic_ns);
    wires_serve(&self->gateway, (int32_t)(self - server.loops),
                server.is_stopping ? 0 : server.life);
}

static bool has_drained(void)
{
    EACH_LOOP (self)
        if (!fs_core_has_drained(self->core))
            return false;
    return true;
}

void server_step(void)
{
    if (!server.crew && run.now_ns >= server.start_ns)
        start();
    if (!server.crew) {
        wires_refuse_all();
        return;
    }
    EACH_LOOP (self) {
        if (run.now_ns < self->busy_until_ns)
            continue;
        /* As in libuv, timers come before reads. A timer may also fire early. */
        if (!server.is_stopping && (run.now_ns >= self->deadline_ns || chance(16)))
            advance(self);
        if (!server.is_stopping && self == server.loops && has_drained())
            server_stop(server.down_ns);
        serve_wires(self);
    }
    if (server.is_stopping && server.crew->connections == 0) {
        disk_flush();
        destroy();
    }
}

uint64_t server_deadline_ns(void)
{
    if (!server_is_up())
        return server.crew ? NEVER : server.start_ns;
    uint64_t first_ns = NEVER;
    EACH_LOOP (self) {
        uint64_t ns =
            self->deadline_ns > self->busy_until_ns ? self->deadline_ns : self->busy_until_ns;
        first_ns = ns < first_ns ? ns : first_ns;
    }
    return first_ns;
}

bool server_is_up(void)
{
    return server.crew && !server.is_stopping;
}

bool server_is_down(void)
{
    return !server.crew;
}

bool server_is_leaving(void)
{
    return !server_is_up() || server.drain_ends_ns != NEVER;
}

bool server_is_empty(void)
{
    EACH_LOOP (self) {
        fs_core_stats stats = fs_core_stats_of(self->core);
        if (stats.rooms > 0 || stats.connections > 0)
            return false;
    }
    return server.crew->rooms == 0 && server.crew->connections == 0;
}

fs_core *server_core_with(const char *room)
{
    fs_core *found = NULL;
    EACH_LOOP (self) {
        fs_room_summary summary;
        fs_buffer clients = {0};
        if (fs_operating_describe_room(self->core, fs_text_of(room), &summary, &clients)) {
            REQUIRE(!found, "two cores have the room %s", room);
            found = self->core;
        }
        fs_buffer_free(&clients);
    }
    return found;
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

/* The cores are then stopped, with nobody to hear, so that each take gets its last ticks. */
void server_crash(uint64_t down_ns)
{
    disk_lose_power();
    wires_reset_all();
    server_stop(down_ns);
    EACH_LOOP (self)
        serve_wires(self);
    destroy();
}

void server_stop(uint64_t down_ns)
{
    server.down_ns = down_ns;
    server.is_stopping = true;
    EACH_LOOP (self)
        fs_core_stop(self->core);
}

void server_drain(int32_t seconds, uint64_t down_ns)
{
    server.down_ns = down_ns;
    EACH_LOOP (self) {
        fs_core_set_time(self->core, core_time().monotonic_ns);
        fs_core_drain(self->core, seconds);
    }
    uint64_t ends_ns = run.now_ns + (uint64_t)seconds * SECONDS;
    if (ends_ns < server.drain_ends_ns)
        server.drain_ends_ns = ends_ns;
}

void server_offer_pack(size_t pack, size_t revision)
{
    server.packs[pack] = *packs_at(pack, revision);
    EACH_LOOP (self)
        fs_core_offer_pack(self->core, &server.packs[pack]);
}

static void strain(uint64_t for_ns)
{
    if (server.strained_until_ns < run.now_ns + for_ns)
        server.strained_until_ns = run.now_ns + for_ns;
}

/* NULL stands for all of them. */
static const loop *draw_loop(void)
{
    return chance(2) ? NULL : &server.loops[roll((size_t)plan.core_count)];
}

void server_stall(uint64_t for_ns)
{
    strain(for_ns);
    const loop *only = draw_loop();
    EACH_LOOP (self)
        if (!only || self == only)
            self->busy_until_ns = run.now_ns + for_ns;
}

void server_overload(uint64_t for_ns)
{
    strain(for_ns);
    const loop *only = draw_loop();
    EACH_LOOP (self)
        if (!only || self == only)
            self->overloaded_until_ns = run.now_ns + for_ns;
}

void server_jump_clocks(uint64_t monotonic_ns, int64_t unix_ms)
{
    strain(0);
    server.monotonic_offset_ns += monotonic_ns;
    server.unix_offset_ms = unix_ms;
    /* The time that a core finds missing is its to catch up with. */
    EACH_LOOP (self)
        self->deadline_ns = self->paced_ns = run.now_ns;
}
