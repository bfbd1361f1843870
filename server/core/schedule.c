#include "core/schedule.h"

#include <inttypes.h>

#include "core/connection.h"
#include "core/draining.h"
#include "core/heartbeats.h"
#include "core/results.h"
#include "core/room_tick.h"

enum { COMMITS_PER_S = 2 };

void fs_schedule_add(fs_room *room, fs_placement *placement)
{
    fs_core *core = room->core;
    fs_slice *slice = &core->slices[0];
    for (int32_t i = 1; i < core->def.slices; i++)
        if (core->slices[i].count < slice->count)
            slice = &core->slices[i];
    slice->rooms = fs_grow(slice->rooms, &slice->capacity, slice->count + 1, sizeof(fs_room *));
    slice->rooms[slice->count++] = room;
    room->slice = slice;
    fs_match_share_scratch(room->match, &core->match_scratch);
    room->placement = placement;
    fs_crew_open_room(placement, &room->pack->name, fs_match_world(room->match)->def.map->row.name);
}

void fs_schedule_remove(fs_room *room)
{
    fs_slice *slice = room->slice;
    size_t index = 0;
    while (slice->rooms[index] != room)
        index++;
    slice->rooms[index] = slice->rooms[--slice->count];
    fs_crew_close_room(room->core->def.crew, room->placement);
}

void fs_schedule_recount(const fs_room *room)
{
    fs_crew_count_clients(room->core->def.crew, room->placement, room->role_counts[FS_ROLE_PLAYER],
                          room->role_counts[FS_ROLE_SPECTATOR]);
}

static bool is_commit_tick(const fs_core *core)
{
    return (core->ticks + 1) % (uint64_t)(core->def.tick_hz / COMMITS_PER_S) == 0;
}

static void run_room(fs_room *room, bool is_behind)
{
    fs_room_tick(room, is_behind);
    fs_schedule_recount(room);
    if (fs_match_world(room->match)->counters.has_ended)
        fs_results_hold(room);
    else if (fs_draining_gives_up_on(room))
        fs_room_close(room, FS_FAULT_SHUTTING_DOWN, "");
    else if ((room->seat_count == 0 && fs_room_next_tick(room) >= room->waits_until_tick) ||
             fs_room_next_tick(room) == FS_TICK_MAX)
        fs_room_close(room, FS_FAULT_MATCH_ENDED, "the match has reached its last possible tick");
    else if (is_commit_tick(room->core))
        fs_match_flush(room->match);
}

static void run_slice(fs_core *core, fs_slice *slice, uint64_t due_ns, uint64_t lateness_ns)
{
    fs_durations_note(&core->stats.lateness, lateness_ns);
    if (lateness_ns > core->stats.worst_lateness_ns)
        core->stats.worst_lateness_ns = lateness_ns;
    slice->last_due_ns = due_ns;
    bool is_behind = fs_load_is_behind(&core->def, lateness_ns);
    /* Backwards, because closing a room moves the last one. */
    for (size_t i = slice->count; i-- > 0;)
        run_room(slice->rooms[i], is_behind);
}

static void expire_silent_connections(fs_core *core)
{
    int32_t join_s = core->def.limits.join_s;
    uint64_t join_ticks = (uint64_t)join_s * (uint64_t)core->def.tick_hz;
    for (fs_connection *connection = core->connections; connection; connection = connection->next) {
        if (connection->seat)
            fs_heartbeats_check(connection);
        else if (!fs_connection_awaits_result(connection) &&
                 core->ticks - connection->connected_at > join_ticks)
            fs_connection_fail_with(connection, FS_FAULT_JOIN_TIMEOUT,
                                    "expected a join within %" PRId32 " s", join_s);
    }
}

static void begin_tick(fs_core *core)
{
    fs_load_note_tick(&core->load, &core->def, core->clock.lateness_ns);
    fs_crew_member *member = &core->def.crew->members[core->def.crew_index];
    if (member->is_overloaded != core->load.is_overloaded)
        member->is_overloaded = core->load.is_overloaded;
    fs_results_announce(core);
}

static void end_tick(fs_core *core)
{
    bool commits = is_commit_tick(core);
    core->ticks++;
    if (!commits)
        return;
    core->def.host.commit(core->def.host.context);
    expire_silent_connections(core);
    if (core->def.crew_index == 0)
        fs_crew_sweep(core->def.crew);
}

static uint64_t next_deadline(const fs_core *core)
{
    if (core->next_slice == 0)
        return fs_clock_deadline(&core->clock);
    return core->clock.last_due_ns + (uint64_t)core->next_slice * FS_NS_PER_S /
                                         (uint64_t)(core->def.tick_hz * core->def.slices);
}

uint64_t fs_core_advance(fs_core *core, fs_core_time now)
{
    core->now = now;
    uint64_t due_ns = next_deadline(core);
    if (now.monotonic_ns < due_ns)
        return due_ns;
    uint64_t lateness_ns = now.monotonic_ns - due_ns;
    if (core->next_slice == 0) {
        fs_clock_take_tick(&core->clock, now.monotonic_ns);
        due_ns = core->clock.last_due_ns;
        begin_tick(core);
    }
    run_slice(core, &core->slices[core->next_slice], due_ns, lateness_ns);
    /* An empty slice is not worth waking for. */
    do
        core->next_slice = (core->next_slice + 1) % core->def.slices;
    while (core->next_slice != 0 && core->slices[core->next_slice].count == 0);
    if (core->next_slice == 0)
        end_tick(core);
    return next_deadline(core);
}
