/* The core's lifetime, and what it does on each tick. */
#include "core/core.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

#include "core/connection.h"
#include "core/draining.h"
#include "core/heartbeats.h"
#include "core/results.h"
#include "core/secrets.h"

enum { COMMITS_PER_S = 2 };

static const char stopping[] = "the server is stopping";

fs_core_def fs_core_def_default(void)
{
    fs_core_def def = {.tick_hz = 60, .hold_s = 30};
#define LIMIT(member, flag, usual, ...) def.limits.member = usual;
#include "core/limits.def"
    return def;
}

fs_core *fs_core_create(const fs_core_def *def, fs_core_time now)
{
    assert(def->limits.room_size <= FS_CORE_ROOM_SIZE_MAX);
    assert(def->tick_hz >= FS_CORE_TICK_HZ_MIN && def->tick_hz <= FS_CORE_TICK_HZ_MAX);
    fs_core *core = fs_alloc(sizeof *core);
    core->def = *def;
    if (def->send_hz == 0 || def->send_hz > def->tick_hz)
        core->def.send_hz = def->tick_hz;
    core->now = now;
    core->epoch = fs_secrets_draw_epoch(def);
    core->clock = (fs_clock){.tick_hz = (uint64_t)def->tick_hz, .start_ns = now.monotonic_ns};
    for (size_t i = 0; i < def->pack_count; i++)
        fs_core_offer_pack(core, &def->packs[i]);
    if (def->pack_count > 0)
        core->default_pack = fs_name_map_find(&core->packs, fs_text_of(def->packs[0].name.text));
    return core;
}

bool fs_core_offer_pack(fs_core *core, const fs_pack *pack)
{
    fs_pack *own = fs_name_map_find(&core->packs, fs_text_of(pack->name.text));
    if (!own) {
        own = fs_alloc(sizeof *own);
        own->name = pack->name;
        fs_name_map_add(&core->packs, fs_text_of(own->name.text), own);
    } else if (strcmp(own->revision->hash, pack->revision->hash) == 0) {
        return false;
    }
    fs_revision_destroy(own->revision);
    own->revision = fs_revision_share(pack->revision);
    return true;
}

static fs_room *room_at(const fs_core *core, size_t index)
{
    return core->rooms.entries[index].value;
}

void fs_core_stop(fs_core *core)
{
    core->is_stopped = true;
    fs_results_announce(core);
    while (core->rooms.count > 0)
        fs_room_close(room_at(core, core->rooms.count - 1), FS_FAULT_SHUTTING_DOWN, stopping);
    for (fs_connection *connection = core->connections; connection; connection = connection->next)
        fs_connection_fail(connection, FS_FAULT_SHUTTING_DOWN, stopping);
    core->def.host.commit(core->def.host.context);
}

void fs_core_destroy(fs_core *core)
{
    assert(core->rooms.count == 0 && core->connection_count == 0);
    for (size_t i = 0; i < core->packs.count; i++) {
        fs_pack *pack = core->packs.entries[i].value;
        fs_revision_destroy(pack->revision);
        free(pack);
    }
    fs_name_map_free(&core->packs);
    fs_name_map_free(&core->rooms);
    fs_decoder_free(&core->decoder);
    fs_buffer_free(&core->outgoing);
    fs_stream_scratch_free(&core->scratch);
    fs_setup_free(&core->setup);
    free(core);
}

fs_connection *fs_core_connect(fs_core *core, void *peer)
{
    fs_connection *connection = fs_connection_create(core, peer);
    if (core->is_stopped)
        fs_connection_fail(connection, FS_FAULT_SHUTTING_DOWN, stopping);
    else if (core->connection_count > (size_t)core->def.limits.connections)
        fs_connection_fail_with(connection, FS_FAULT_SERVER_FULL,
                                "this server has its limit of %" PRId32 " connections",
                                core->def.limits.connections);
    return connection;
}

bool fs_core_takes_new_rooms(const fs_core *core, fs_fault *fault, fs_error *why)
{
    if (core->stats.is_draining) {
        *fault = FS_FAULT_DRAINING;
        return fs_fail(why, "this server is about to stop, and takes no new rooms");
    }
    if (core->load.is_overloaded) {
        *fault = FS_FAULT_OVERLOADED;
        return fs_fail(why, "this server's ticks are running late, so it takes no new rooms");
    }
    *fault = FS_FAULT_TOO_MANY_ROOMS;
    return core->rooms.count < (size_t)core->def.limits.rooms ||
           fs_fail(why, "this server has its limit of %" PRId32 " rooms", core->def.limits.rooms);
}

void fs_core_set_time(fs_core *core, uint64_t monotonic_ns)
{
    core->now.monotonic_ns = monotonic_ns;
}

static void tick_rooms(fs_core *core)
{
    /* Backwards, because closing a room moves the later ones. */
    for (size_t i = core->rooms.count; i-- > 0;) {
        fs_room *room = room_at(core, i);
        fs_room_tick(room);
        if (fs_match_world(room->match)->counters.has_ended)
            fs_results_hold(room);
        else if (fs_draining_gives_up_on(room))
            fs_room_close(room, FS_FAULT_SHUTTING_DOWN, stopping);
        else if ((room->seat_count == 0 && fs_room_next_tick(room) >= room->waits_until_tick) ||
                 fs_room_next_tick(room) == FS_TICK_MAX)
            fs_room_close(room, FS_FAULT_MATCH_ENDED,
                          "the match has reached its last possible tick");
    }
}

static void commit_matches(fs_core *core)
{
    for (size_t i = 0; i < core->rooms.count; i++)
        fs_match_flush(room_at(core, i)->match);
    core->def.host.commit(core->def.host.context);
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

uint64_t fs_core_advance(fs_core *core, fs_core_time now)
{
    core->now = now;
    if (fs_clock_take_tick(&core->clock, now.monotonic_ns)) {
        fs_durations_note(&core->stats.lateness, core->clock.lateness_ns);
        fs_load_note_tick(&core->load, &core->def, core->clock.lateness_ns);
        fs_results_announce(core);
        tick_rooms(core);
        if (++core->ticks % (uint64_t)(core->def.tick_hz / COMMITS_PER_S) == 0) {
            commit_matches(core);
            expire_silent_connections(core);
        }
    }
    return fs_clock_deadline(&core->clock);
}

fs_core_stats fs_core_stats_of(const fs_core *core)
{
    fs_core_stats stats = core->stats;
    stats.rooms = core->rooms.count;
    stats.connections = core->connection_count;
    stats.is_overloaded = core->load.is_overloaded;
    stats.ticks = core->ticks;
    stats.dropped_ns = core->clock.dropped_ns;
    stats.worst_lateness_ns = core->clock.worst_lateness_ns;
    return stats;
}
