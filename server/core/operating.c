#include "core/operating.h"

#include "base/units.h"
#include "core/connection.h"
#include "core/room.h"

static fs_room_summary summary_of_room(const fs_room *room)
{
    fs_room_summary summary = {.name = room->name,
                               .match = fs_label_of(fs_text_of(fs_match_id(room->match))),
                               .pack = room->pack->name,
                               .map = fs_label_of(fs_match_world(room->match)->def.map->row.name),
                               .ticks = fs_room_next_tick(room)};
    memcpy(summary.role_counts, room->role_counts, sizeof summary.role_counts);
    return summary;
}

static fs_client_summary summary_of_seat(const fs_seat *seat)
{
    const fs_connection *connection = seat->connection;
    bool is_timed = connection && connection->round_trip_count > 0;
    return (fs_client_summary){
        .id = seat->id,
        .role = seat->role,
        .name = seat->name,
        .player = seat->player,
        .entity = seat->entity,
        .is_connected = connection != NULL,
        .round_trip_ms =
            is_timed ? (int32_t)(connection->round_trips_us[0] / FS_US_PER_MS) : FS_ABSENT};
}

void fs_operating_list_rooms(const fs_core *core, fs_buffer *summaries)
{
    for (size_t i = 0; i < core->rooms.count; i++) {
        fs_room_summary summary = summary_of_room(core->rooms.entries[i].value);
        fs_buffer_append(summaries, &summary, sizeof summary);
    }
}

bool fs_operating_describe_room(const fs_core *core, fs_text name, fs_room_summary *summary,
                                fs_buffer *clients)
{
    const fs_room *room = fs_name_map_find(&core->rooms, name);
    if (!room)
        return false;
    *summary = summary_of_room(room);
    for (size_t i = 0; i < room->seat_count; i++) {
        fs_client_summary client = summary_of_seat(room->seats[i]);
        fs_buffer_append(clients, &client, sizeof client);
    }
    return true;
}

bool fs_operating_end_room(fs_core *core, fs_text name, fs_text result)
{
    fs_room *room = fs_name_map_find(&core->rooms, name);
    if (!room)
        return false;
    fs_command end = fs_command_of(FS_COMMAND_END_MATCH, 0);
    end.as.end_match.result = result;
    fs_match_queue(room->match, &end);
    return true;
}

bool fs_operating_kick(fs_core *core, fs_text room_name, int32_t client_id, const char *reason)
{
    const fs_room *room = fs_name_map_find(&core->rooms, room_name);
    for (size_t i = 0; room && i < room->seat_count; i++) {
        if (room->seats[i]->id == client_id) {
            fs_room_dismiss(room->seats[i], FS_FAULT_KICKED, reason);
            return true;
        }
    }
    return false;
}
