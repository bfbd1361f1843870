#include "core/results.h"

#include "core/connection.h"

void fs_results_hold(fs_room *room)
{
    fs_core *core = room->core;
    const fs_core_host *host = &core->def.host;
    const fs_counters *counters = &fs_match_world(room->match)->counters;
    fs_checksum_text checksum = fs_checksum_text_of(counters->checksum);
    const fs_result_message result = {.match = fs_text_of(fs_match_id(room->match)),
                                      .ticks = counters->tick,
                                      .checksum = fs_text_of(checksum.text),
                                      .result = fs_text_of(counters->result.text)};
    for (size_t i = 0; i < room->seat_count; i++) {
        fs_connection *connection = room->seats[i]->connection;
        if (!connection || room->seats[i]->state != FS_SEAT_STREAMING)
            continue;
        fs_connection_give_up_seat(connection);
        fs_message_write(&connection->result, fs_result_message_layout(), &result);
        connection->result_commit = host->progress(host->context).commits + 1;
        connection->dropped_before_match = room->dropped_before_match;
        core->has_results_waiting = true;
    }
    fs_room_close(room, FS_FAULT_MATCH_ENDED, "the match ended before this client was let in");
    host->commit(host->context);
}

void fs_results_announce(fs_core *core)
{
    if (!core->has_results_waiting)
        return;
    core->has_results_waiting = false;
    fs_storage_progress progress = core->def.host.progress(core->def.host.context);
    for (fs_connection *connection = core->connections; connection; connection = connection->next) {
        if (!fs_connection_awaits_result(connection))
            continue;
        if (progress.dropped_records != connection->dropped_before_match)
            fs_connection_fail(connection, FS_FAULT_NOT_RECORDED,
                               "the match has ended, but the disk lost records while it ran");
        else if (progress.durable_commits >= connection->result_commit)
            fs_connection_close_with(connection, fs_buffer_bytes(&connection->result));
        else
            core->has_results_waiting = true;
    }
}
