#include "troubles.h"

#include "census.h"
#include "core/operating.h"
#include "packs.h"
#include "run.h"
#include "server.h"

static void cut_wire(const client *victim)
{
    wire_cut(victim->visit.wire);
    census_note(SAW_CUT);
}

static void silence_wire(const client *victim)
{
    wire_go_silent(victim->visit.wire);
    census_note(SAW_HALF_DEAD);
}

static void stall_wire(const client *victim)
{
    wire_stall(victim->visit.wire, ms_between(0, PICK(1000, 8000, 25000)));
    census_note(SAW_LINK_STALL);
}

static void change_pack(void)
{
    size_t pack = roll(PACK_COUNT);
    server_offer_pack(pack, roll(REVISION_COUNT));
}

static void stall_server(void)
{
    server_stall(ms_between(0, PICK(300, 3000, 16000)));
    census_note(SAW_SERVER_STALL);
}

static void jump_clocks(void)
{
    enum { DAY_MS = 24 * 3600 * 1000 };
    uint64_t forward_ns = ms_between(0, PICK(0, 400, DAY_MS));
    server_jump_clocks(forward_ns, between(-DAY_MS, DAY_MS));
    census_note(SAW_CLOCK_JUMP);
}

static void overload(void)
{
    server_overload(ms_between(500, 8000));
    census_note(SAW_OVERLOAD);
}

static void stall_disk(void)
{
    disk_stall(ms_between(0, PICK(2000, 15000)));
    census_note(SAW_DISK_STALL);
}

static void crash(void)
{
    server_crash(ms_between(0, 2000));
    census_note(SAW_CRASH);
}

/* Left to chance, a match with a gap would seldom be open at a crash. */
static void crash_after_drop(void)
{
    for (const disk_match *match = disk_matches(); match; match = match->next) {
        if (match->has_gap && !match->takes->has_ended && match->takes->life == server_life()) {
            crash();
            return;
        }
    }
}

static void restart(void)
{
    server_stop(ms_between(0, 1000));
    census_note(SAW_STOP);
}

static void drain(void)
{
    int32_t seconds = PICK(0, 2, 6);
    server_drain(seconds, ms_between(0, 1000));
    census_note(SAW_DRAIN);
}

static void end_room(const planned_room *room)
{
    fs_core *core = server_core_with(room->name);
    if (room->may_end && core &&
        fs_operating_end_room(core, fs_text_of(room->name), fs_text_of("called off")))
        census_note(SAW_ENDED_ROOM);
}

static void end_any_room(void)
{
    end_room(&plan.rooms[roll(plan.room_count)]);
}

/* Left to chance, these two would seldom fall in one tick. */
static void end_room_during_join(const client *victim)
{
    if (victim->visit.wire->life != 0 && !victim->visit.receipt)
        end_room(victim->room);
}

static void kick(void)
{
    const planned_room *room = &plan.rooms[roll(plan.room_count)];
    fs_text name = fs_text_of(room->name);
    fs_room_summary summary;
    fs_buffer listed = {0};
    fs_core *core = server_core_with(room->name);
    if (room->may_remove && core && fs_operating_describe_room(core, name, &summary, &listed) &&
        listed.size > 0) {
        const fs_client_summary *clients = (const fs_client_summary *)listed.data;
        int32_t id = clients[roll(listed.size / sizeof *clients)].id;
        REQUIRE(fs_operating_kick(core, name, id, "go"), "a listed client is not found");
        census_note(SAW_KICK);
    }
    fs_buffer_free(&listed);
}

typedef struct trouble {
    const char *words;
    int32_t gap_ms; /* About how long there is between two. */
    /* It has one of these. The second is given a client that is connected. */
    void (*strike)(void);
    void (*strike_client)(const client *victim);
} trouble;

static const trouble troubles[] = {
    {"a cut", 1500, .strike_client = cut_wire},
    {"silence", 4000, .strike_client = silence_wire},
    {"a stall", 3000, .strike_client = stall_wire},
    {"a pack changes", 4000, .strike = change_pack},
    {"the server stalls", 15000, .strike = stall_server},
    {"the clocks jump", 8000, .strike = jump_clocks},
    {"ticks turn slow", 15000, .strike = overload},
    {"the disk stalls", 10000, .strike = stall_disk},
    {"the disk fails", 20000, .strike = disk_drop_next_record},
    {"the server crashes", 12000, .strike = crash},
    {"the server may crash after a lost record", 1000, .strike = crash_after_drop},
    {"the server stops", 60000, .strike = restart},
    {"the server drains", 15000, .strike = drain},
    {"the operator may end a room", 8000, .strike = end_any_room},
    {"the room may end during the join", 100, .strike_client = end_room_during_join},
    {"the operator may kick somebody", 2000, .strike = kick},
};

static int32_t longest_gaps_ms[FS_COUNT(troubles)];
static uint64_t next_ns[FS_COUNT(troubles)];

void troubles_begin(void)
{
    for (size_t i = 0; i < FS_COUNT(troubles); i++) {
        longest_gaps_ms[i] = troubles[i].gap_ms * PICK(1, 2, 4);
        next_ns[i] = chance(2) ? NEVER : ms_between(0, longest_gaps_ms[i]);
    }
}

void troubles_step(client *clients)
{
    for (size_t i = 0; i < FS_COUNT(troubles); i++) {
        if (run.now_ns < next_ns[i] || !server_is_up())
            continue;
        next_ns[i] = run.now_ns + ms_between(0, longest_gaps_ms[i]);
        const client *victim = &clients[roll(plan.client_count)];
        if (troubles[i].strike) {
            narrate("%s", troubles[i].words);
            troubles[i].strike();
        } else if (victim->visit.wire) {
            narrate("%s for client %d", troubles[i].words, victim->number);
            troubles[i].strike_client(victim);
        }
    }
}
