#include "agones/life_cycle.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/numbers.h"

void fs_life_cycle_see(fs_life_cycle *life, const fs_game_server *game_server, uint64_t now_ms)
{
    const fs_game_server *before = &life->seen;
    int64_t added = game_server->count - before->count;
    bool is_newly_allocated = game_server->state == FS_GAME_SERVER_ALLOCATED &&
                              (before->state != FS_GAME_SERVER_ALLOCATED ||
                               game_server->allocation_mark != before->allocation_mark);
    if (is_newly_allocated) {
        life->expects_players_until_ms = now_ms + life->allocation_ms;
        fs_booking booking = {life->expects_players_until_ms, fs_clamp(added, 0, INT32_MAX)};
        fs_bookings_add(&life->bookings, booking);
    } else if (added != 0) {
        life->count_due_ms = 0;
    }
    if (game_server->state != before->state)
        life->state_due_ms = 0;
    life->has_been_ready |= game_server->state != FS_GAME_SERVER_OTHER;
    life->seen = *game_server;
    life->is_watching = true;
}

/* It goes by the time, not the bookings: a room that opened twice may have used another's. */
static bool is_idle(const fs_life_cycle *life, const fs_occupancy *occupancy, uint64_t now_ms)
{
    return occupancy->rooms == 0 && now_ms >= life->expects_players_until_ms;
}

/* Agones scales down any server that is not Allocated, and none that is. */
static const char *state_change(const fs_life_cycle *life, const fs_occupancy *occupancy,
                                uint64_t now_ms)
{
    const char *ready = occupancy->takes_rooms && !life->seen.is_retiring ? "POST /ready" : NULL;
    if (!life->has_been_ready)
        return ready;
    if (!life->is_watching || now_ms < life->state_due_ms)
        return NULL;
    if (is_idle(life, occupancy, now_ms))
        return life->seen.state == FS_GAME_SERVER_ALLOCATED ? ready : NULL;
    return life->seen.state == FS_GAME_SERVER_FREE ? "POST /allocate" : NULL;
}

/* A server that wants no more rooms says that it is full. Unlike a label, that also tells the
 * autoscaler to make up for it. */
static int64_t wanted_count(fs_life_cycle *life, const fs_occupancy *occupancy, uint64_t now_ms)
{
    fs_bookings_use(&life->bookings, (int64_t)(occupancy->rooms_opened - life->rooms_opened),
                    now_ms);
    life->rooms_opened = occupancy->rooms_opened;
    int64_t count = occupancy->rooms + fs_bookings_waiting(&life->bookings, now_ms);
    bool is_full = count > life->seen.capacity || !occupancy->takes_rooms || life->seen.is_retiring;
    return is_full ? life->seen.capacity : count;
}

static fs_sidecar_request ask_for_count(fs_life_cycle *life, int64_t count, uint64_t now_ms)
{
    fs_sidecar_request request = {.target = "PATCH /v1beta1/counters/rooms"};
    /* A difference spares an allocation that crosses it. But the sidecar may still hold one that
     * has not shown, and would add them up. */
    if (life->count_due_ms == 0)
        snprintf(request.body, sizeof request.body, "{\"countDiff\":\"%" PRId64 "\"}",
                 count - life->seen.count);
    else
        snprintf(request.body, sizeof request.body, "{\"count\":\"%" PRId64 "\"}", count);
    life->count_due_ms = now_ms + FS_LIFE_CYCLE_ECHO_MS;
    return request;
}

fs_sidecar_request fs_life_cycle_next(fs_life_cycle *life, const fs_occupancy *occupancy,
                                      uint64_t now_ms)
{
    /* Rooms that open while the stream is down wait to be matched with what it then shows. */
    int64_t count = life->is_watching ? wanted_count(life, occupancy, now_ms) : life->seen.count;
    const char *change = state_change(life, occupancy, now_ms);
    if (change) {
        life->state_due_ms = now_ms + FS_LIFE_CYCLE_ECHO_MS;
        return (fs_sidecar_request){change, "{}"};
    }
    if (life->has_been_ready && life->is_watching && now_ms >= life->count_due_ms) {
        if (count != life->seen.count)
            return ask_for_count(life, count, now_ms);
        life->count_due_ms = 0;
        fs_bookings_caught_up(&life->bookings, now_ms);
    }
    return (fs_sidecar_request){0};
}

void fs_life_cycle_accepted(fs_life_cycle *life)
{
    /* The first request is always /ready. */
    life->has_been_ready = true;
}

bool fs_life_cycle_awaits_echo(const fs_life_cycle *life, uint64_t now_ms)
{
    return now_ms < life->state_due_ms || now_ms < life->count_due_ms;
}

bool fs_life_cycle_should_drain(const fs_life_cycle *life, const fs_occupancy *occupancy,
                                uint64_t now_ms)
{
    if (life->seen.state == FS_GAME_SERVER_ENDING)
        return true;
    return life->is_watching && life->seen.is_retiring && is_idle(life, occupancy, now_ms);
}

void fs_life_cycle_free(fs_life_cycle *life)
{
    fs_bookings_free(&life->bookings);
}
