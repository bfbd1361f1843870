#include "core/listing.h"

#include <jansson.h>
#include <stdlib.h>

#include "core/room.h"
#include "core/shared.h"

static json_t *describe(const fs_room *room)
{
    fs_text map = fs_match_world(room->match)->def.map->row.name;
    return json_pack("{s:s, s:i, s:i, s:s, s:s%}", "room", room->name.text, "players",
                     (int)room->role_counts[FS_ROLE_PLAYER], "spectators",
                     (int)room->role_counts[FS_ROLE_SPECTATOR], "pack", room->pack->name.text,
                     "map", map.bytes, map.size);
}

static int append(const char *text, size_t size, void *out)
{
    fs_buffer_append(out, text, size);
    return 0;
}

bool fs_listing_write(const fs_core *core, fs_buffer *out)
{
    if (fs_core_needs_tickets(core))
        return false;
    json_t *rooms = json_array();
    for (size_t i = 0; i < core->rooms.count && i < FS_LISTED_ROOMS_MAX; i++)
        json_array_append_new(rooms, describe(core->rooms.entries[i].value));
    json_t *listing = json_pack("{s:o, s:i}", "rooms", rooms, "total", (int)core->rooms.count);
    if (json_dump_callback(listing, append, out, JSON_COMPACT) != 0)
        abort();
    json_decref(listing);
    fs_buffer_append(out, "\n", 1);
    return true;
}
