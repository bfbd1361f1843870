/* What a zone's client believes, built from its frames by docs/zones.md alone, and checked against
 * the world at the end of each tick that it is sent. */
#ifndef FS_TESTS_ZONE_PICTURE_H
#define FS_TESTS_ZONE_PICTURE_H

#include "support/host.h"

typedef struct zone_picture {
    host_peer *peer;
    size_t read_bytes;
    int radius_mm;
    int entity;
    int viewpoint; /* The entity whose surroundings it must see, or 0 if that is not checked. */
    int tick;
    json_t *layouts;
    json_t *strings;
    json_t *entities; /* By id: the fields of its row, kept up to date. */
    json_t *effects;  /* Lasting GFX, by instance. */
    json_t *rows;     /* Every one that has come, with `tick` and `type`; and so for `events`. */
    json_t *events;
    json_t *known_after; /* By each tick that has come: the ids that it knew at its end. */

    json_t *private_items; /* Of the tick that is arriving. */
    json_t *shared_items;
    size_t settled_rows;
} zone_picture;

/* Keeps the room's world as it is now. Call it after every tick that a picture is to be checked at.
 */
void zone_truth_note(const char *room);

/* For a peer that has been welcomed. */
zone_picture *zone_picture_of(host_peer *peer);
/* Reads and checks what has come since the last call. */
void zone_picture_update(zone_picture *picture);
bool zone_picture_knows(const zone_picture *picture, int entity);
bool zone_picture_knew(const zone_picture *picture, int at_end_of_tick, int entity);

#endif
