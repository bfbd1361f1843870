#include "core/draining.h"

#include "core/connection.h"

/* Long enough for an SDK to come back from a dropped link. */
enum { DESERTED_S_MAX = 3 };

void fs_draining_write_notice(const fs_core *core, fs_buffer *frames)
{
    if (!core->stats.is_draining)
        return;
    uint64_t now_ns = core->now.monotonic_ns;
    uint64_t left_ns = core->drain_ends_ns > now_ns ? core->drain_ends_ns - now_ns : 0;
    const fs_draining_message notice = {.seconds =
                                            (int32_t)((left_ns + FS_NS_PER_S / 2) / FS_NS_PER_S)};
    fs_message_write(frames, fs_draining_message_layout(), &notice);
}

void fs_core_drain(fs_core *core, int32_t seconds)
{
    uint64_t ends_ns = core->now.monotonic_ns + (uint64_t)seconds * FS_NS_PER_S;
    if (core->stats.is_draining && ends_ns >= core->drain_ends_ns)
        return;
    core->stats.is_draining = true;
    core->def.crew->is_draining = true;
    core->drain_ends_ns = ends_ns;
    core->outgoing.size = 0;
    fs_draining_write_notice(core, &core->outgoing);
    for (fs_connection *connection = core->connections; connection; connection = connection->next)
        if (connection->seat && connection->seat->state == FS_SEAT_STREAMING)
            fs_connection_send(connection, fs_buffer_bytes(&core->outgoing));
}

bool fs_core_has_drained(const fs_core *core)
{
    return core->stats.is_draining && (core->now.monotonic_ns >= core->drain_ends_ns ||
                                       (core->rooms.count == 0 && !core->has_results_waiting));
}

bool fs_draining_gives_up_on(fs_room *room)
{
    if (!room->core->stats.is_draining)
        return false;
    room->deserted_ticks++;
    for (size_t i = 0; i < room->seat_count && room->deserted_ticks > 0; i++)
        if (room->seats[i]->connection)
            room->deserted_ticks = 0;
    return room->deserted_ticks >= DESERTED_S_MAX * room->core->def.tick_hz;
}
