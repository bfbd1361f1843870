#include "core/warming.h"

#include "base/prefetch.h"
#include "core/connection.h"

/* Any more would leave the cache again before it was used. */
enum { ROWS_MAX = 32, POOL_BYTES_MAX = 2048 };

enum { SMALL_BYTES = 128, SEATS_AHEAD = 2 };

static size_t at_most(size_t count, size_t limit)
{
    return count < limit ? count : limit;
}

static void warm_world(const fs_world *world)
{
    const fs_pool *entities = &world->pools[FS_ENTITIES];
    for (size_t i = 0; i < at_most(entities->count, ROWS_MAX); i++)
        fs_prefetch((const fs_entity *)entities->rows + i, offsetof(fs_entity, name));
    for (fs_pool_kind kind = FS_ENTITIES + 1; kind < FS_POOL_COUNT; kind++) {
        const fs_pool *pool = &world->pools[kind];
        if (pool->slots)
            fs_prefetch(pool->slots, at_most(pool->capacity * sizeof(fs_slot), POOL_BYTES_MAX));
        else
            fs_prefetch(pool->rows, at_most(pool->count * pool->layout->size, POOL_BYTES_MAX));
    }
    fs_prefetch(world->entity_hints, SMALL_BYTES);
    fs_prefetch(world->undo.busy, SMALL_BYTES);
    fs_prefetch(world->undo.copies, SMALL_BYTES);
    fs_prefetch(world->events, 8 * sizeof *world->events);
}

void fs_warm_room(const fs_room *room)
{
    const fs_world *world = fs_match_world(room->match);
    size_t count = at_most(room->seat_count, ROWS_MAX);
    fs_prefetch(world, sizeof *world);
    for (size_t i = 0; i < count; i++)
        fs_prefetch(room->seats[i], offsetof(fs_seat, name));
    warm_world(world);
    for (size_t i = 0; i < count; i++)
        fs_prefetch(room->seats[i]->waiting.data, room->seats[i]->waiting.size > 0);
}

static void warm_connection(const fs_seat *seat)
{
    fs_prefetch(seat->connection, offsetof(fs_connection, connected_ns));
}

static void warm_peer(const fs_seat *seat)
{
    if (seat->connection)
        fs_prefetch(seat->connection->peer, SMALL_BYTES);
}

void fs_warm_connections(const fs_room *room)
{
    size_t count = at_most(room->seat_count, ROWS_MAX);
    for (size_t i = 0; i < count; i++)
        warm_connection(room->seats[i]);
    for (size_t i = 0; i < count; i++)
        warm_peer(room->seats[i]);
}

void fs_warm_seats_after(const fs_room *room, size_t index)
{
    size_t near = index + SEATS_AHEAD;
    size_t far = near + SEATS_AHEAD;
    if (room->seat_count <= ROWS_MAX || far + SEATS_AHEAD >= room->seat_count)
        return;
    fs_prefetch(room->seats[far + SEATS_AHEAD], offsetof(fs_seat, name));
    warm_connection(room->seats[far]);
    fs_prefetch(room->seats[far]->view, SMALL_BYTES);
    warm_peer(room->seats[near]);
}
