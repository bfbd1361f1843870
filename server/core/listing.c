#include "core/listing.h"

#include <jansson.h>
#include <stdlib.h>

#include "core/shared.h"

static json_t *describe(fs_placement *placement)
{
    fs_label pack;
    fs_label map;
    fs_crew_read_labels(placement, &pack, &map);
    return json_pack("{s:s, s:i, s:i, s:s, s:s}", "room", placement->room.text, "players",
                     atomic_load(&placement->players), "spectators",
                     atomic_load(&placement->spectators), "pack", pack.text, "map", map.text);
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
    const fs_crew *crew = core->def.crew;
    for (size_t i = 0; i < crew->placements.count && json_array_size(rooms) < FS_LISTED_ROOMS_MAX;
         i++) {
        fs_placement *placement = crew->placements.entries[i].value;
        if (placement->is_open)
            json_array_append_new(rooms, describe(placement));
    }
    json_t *listing = json_pack("{s:o, s:i}", "rooms", rooms, "total", atomic_load(&crew->rooms));
    if (json_dump_callback(listing, append, out, JSON_COMPACT) != 0)
        abort();
    json_decref(listing);
    fs_buffer_append(out, "\n", 1);
    return true;
}
