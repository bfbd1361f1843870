#include "core/seating.h"

#include "core/connection.h"

/* Any other is gone after the next tick. */
static bool is_taken_as(const fs_seat *seat, fs_role role)
{
    return seat->role == role && (seat->connection || seat->may_resume);
}

static bool belongs_to(const fs_seat *seat, const fs_label *player)
{
    return player->text[0] && strcmp(seat->player.text, player->text) == 0;
}

int32_t fs_seating_limit(const fs_room *room, fs_role role)
{
    if (role == FS_ROLE_DIRECTOR)
        return FS_DIRECTORS_MAX;
    if (role == FS_ROLE_SPECTATOR)
        return room->core->def.limits.spectators;
    /* A recovered room may be from a server that allowed more. */
    int32_t server_limit = room->core->def.limits.room_size;
    return room->size > 0 && room->size < server_limit ? room->size : server_limit;
}

bool fs_seating_has_place(const fs_room *room, fs_role role, const fs_label *player)
{
    size_t limit = (size_t)fs_seating_limit(room, role);
    if (room->role_counts[role] < limit)
        return true;
    if (role == FS_ROLE_DIRECTOR)
        return false;
    size_t others = 0;
    for (size_t i = 0; i < room->seat_count; i++)
        others += is_taken_as(room->seats[i], role) && !belongs_to(room->seats[i], player);
    return others < limit;
}

void fs_seating_replace(fs_room *room, fs_role role, const fs_label *player)
{
    for (size_t i = 0; player->text[0] && i < room->seat_count; i++) {
        fs_seat *seat = room->seats[i];
        if (!is_taken_as(seat, role) || !belongs_to(seat, player))
            continue;
        if (seat->connection)
            fs_connection_fail(seat->connection, FS_FAULT_REPLACED,
                               "another connection has joined as this player");
        seat->may_resume = false;
    }
}
