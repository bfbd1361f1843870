#include "core/heartbeats.h"

#include "base/units.h"
#include "core/room.h"

/* A round trip is recorded this often, or once a second if it changes by this much. */
enum { NOTE_EVERY_S = 10, NOTABLE_CHANGE_MS = 20, NOTED_OF_LAST = 4 };

/* A ping's id is when it was sent, so nothing has to be remembered. A client that lies about an id
 * gains no more than one that answers late. */
static uint32_t stamp_us(const fs_connection *connection)
{
    uint64_t age_ns = connection->core->now.monotonic_ns - connection->connected_ns;
    return (uint32_t)(age_ns / FS_NS_PER_US & INT32_MAX);
}

void fs_core_use_host_pings(fs_connection *connection)
{
    connection->uses_host_pings = true;
}

void fs_heartbeats_ping(fs_connection *connection, fs_buffer *frames)
{
    if (connection->answers_pings)
        fs_message_write(frames, fs_ping_message_layout(),
                         &(fs_ping_message){.id = (int32_t)stamp_us(connection)});
    else if (connection->uses_host_pings && !connection->is_congested)
        connection->core->def.host.ping(connection->peer, stamp_us(connection));
}

typedef struct span {
    int64_t shortest_us;
    int64_t longest_us;
} span;

static span span_of_last(const fs_connection *connection, size_t count)
{
    span found = {connection->round_trips_us[0], connection->round_trips_us[0]};
    for (size_t i = 1; i < count && i < connection->round_trip_count; i++) {
        int64_t us = connection->round_trips_us[i];
        found.shortest_us = us < found.shortest_us ? us : found.shortest_us;
        found.longest_us = us > found.longest_us ? us : found.longest_us;
    }
    return found;
}

static void note_round_trip(fs_connection *connection)
{
    const fs_core *core = connection->core;
    int32_t ms = (int32_t)(span_of_last(connection, NOTED_OF_LAST).longest_us / FS_US_PER_MS);
    int32_t change_ms = ms - connection->noted_round_trip_ms;
    bool has_changed = change_ms >= NOTABLE_CHANGE_MS || change_ms <= -NOTABLE_CHANGE_MS;
    uint64_t haste = has_changed ? (NOTE_EVERY_S - 1) * (uint64_t)core->def.tick_hz : 0;
    if (!connection->seat || core->ticks + haste < connection->next_note_at)
        return;
    connection->noted_round_trip_ms = ms;
    connection->next_note_at = core->ticks + NOTE_EVERY_S * (uint64_t)core->def.tick_hz;
    fs_room_note(connection->seat, (fs_evidence){FS_EVIDENCE_ROUND_TRIP, .as.round_trip.ms = ms});
}

void fs_core_receive_pong(fs_connection *connection, uint32_t id)
{
    connection->heard_at = connection->core->ticks;
    uint32_t round_trip_us = (stamp_us(connection) - id) & INT32_MAX;
    if (round_trip_us > FS_SILENCE_S_MAX * FS_US_PER_S)
        return;
    uint32_t *kept = connection->round_trips_us;
    memmove(kept + 1, kept, (FS_ROUND_TRIPS_KEPT - 1) * sizeof *kept);
    kept[0] = round_trip_us;
    connection->round_trip_count += connection->round_trip_count < FS_ROUND_TRIPS_KEPT;
    note_round_trip(connection);
}

void fs_heartbeats_check(fs_connection *connection)
{
    const fs_core *core = connection->core;
    if ((connection->answers_pings || connection->uses_host_pings) &&
        core->ticks - connection->heard_at > (uint64_t)core->def.tick_hz * FS_SILENCE_S_MAX)
        fs_connection_fail(connection, FS_FAULT_TIMEOUT, "no ping has been answered for 15 s");
}

int32_t fs_heartbeats_latency_ticks(const fs_connection *connection)
{
    span seen = span_of_last(connection, FS_ROUND_TRIPS_KEPT);
    int64_t us = seen.longest_us + (seen.longest_us - seen.shortest_us);
    return (int32_t)((us * connection->core->def.tick_hz + FS_US_PER_S - 1) / FS_US_PER_S);
}
