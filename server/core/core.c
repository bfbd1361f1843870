/* The core's lifetime, its packs and its connections. */
#include "core/core.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

#include "core/connection.h"
#include "core/requests.h"
#include "core/results.h"
#include "core/secrets.h"

static const char stopping[] = "the server is stopping";

fs_core_def fs_core_def_default(void)
{
    fs_core_def def = {.rules_version = FS_RULES_VERSION, .tick_hz = 60, .slices = 1, .hold_s = 30};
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
    assert(def->slices >= 1 && def->slices <= FS_CORE_SLICES_MAX);
    if (!def->crew)
        core->def.crew = core->own_crew = fs_crew_create(1);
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
    fs_match_scratch_free(&core->match_scratch);
    fs_setup_free(&core->setup);
    for (int32_t i = 0; i < core->def.slices; i++)
        free(core->slices[i].rooms);
    if (core->own_crew)
        fs_crew_destroy(core->own_crew);
    free(core);
}

fs_connection *fs_core_connect(fs_core *core, void *peer)
{
    fs_connection *connection = fs_connection_create(core, peer);
    if (core->is_stopped)
        fs_connection_fail(connection, FS_FAULT_SHUTTING_DOWN, stopping);
    else if (core->def.crew->connections > core->def.limits.connections)
        fs_connection_fail_with(connection, FS_FAULT_SERVER_FULL,
                                "this server has its limit of %" PRId32 " connections",
                                core->def.limits.connections);
    return connection;
}

void fs_core_attach(fs_core *core, fs_connection *connection)
{
    fs_connection_link(connection, core);
    connection->is_moving = false;
    if (core->is_stopped)
        fs_connection_fail(connection, FS_FAULT_SHUTTING_DOWN, stopping);
    else
        fs_requests_resume(connection);
}

void fs_core_set_time(fs_core *core, uint64_t monotonic_ns)
{
    core->now.monotonic_ns = monotonic_ns;
}

fs_core_stats fs_core_stats_of(const fs_core *core)
{
    fs_core_stats stats = core->stats;
    stats.rooms = core->rooms.count;
    stats.connections = core->connection_count;
    stats.is_overloaded = core->load.is_overloaded;
    stats.ticks = core->ticks;
    stats.dropped_ns = core->clock.dropped_ns;
    stats.send_hz = core->def.send_hz - core->load.lost_send_hz;
    return stats;
}
