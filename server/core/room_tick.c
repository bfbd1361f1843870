#include "core/room_tick.h"

#include "core/delivery.h"
#include "core/gathering.h"
#include "core/requests.h"
#include "core/warming.h"

/* A client waits 5 s before it takes its link for dead, and may still be heard meanwhile. So what
 * it has missed may start that long before it was last heard. */
enum { HISTORY_MARGIN_S = 6, HISTORY_S_MAX = 40, HISTORY_BYTES_MAX = 1024 * 1024 };

static bool reload_if_due(fs_room *room)
{
    bool is_due = fs_room_next_rules(room) != fs_match_world(room->match)->def.rules;
    if (is_due)
        fs_match_reload(room->match, room->pack->revision);
    return is_due;
}

static bool has_lost_its_entity(const fs_room *room, const fs_seat *seat)
{
    return seat->entity != 0 && !fs_world_entity(fs_match_world(room->match), seat->entity);
}

static bool was_despawned(const fs_seat *seat, fs_events events)
{
    for (size_t i = 0; i < events.count; i++)
        if (events.items[i].type == FS_EVENT_DESPAWNED && events.items[i].entity == seat->entity)
            return true;
    return false;
}

static void dismiss_for_lack_of_entity(fs_seat *seat, fs_events events)
{
    if (was_despawned(seat, events))
        fs_room_dismiss(seat, FS_FAULT_REMOVED, "a director has removed the entity");
    else if (fs_match_world(seat->room->match)->counters.has_ended)
        fs_room_dismiss(seat, FS_FAULT_MATCH_ENDED,
                        "the match ended before this client was let in");
    else
        fs_room_dismiss(seat, FS_FAULT_ROOM_FULL, "the world had no place for the entity");
}

/* `turn` shifts the send ticks. */
static bool takes_send_tick(fs_room *room, int32_t turn, int32_t sent_tick, bool is_behind)
{
    const fs_core_def *def = &room->core->def;
    if (room->has_reloaded || fs_match_world(room->match)->counters.has_ended)
        return true;
    return ((int64_t)fs_room_next_tick(room) + turn) * def->send_hz % def->tick_hz < def->send_hz &&
           fs_load_allows_send(room->core, is_behind, room->stream.tick - sent_tick);
}

static void serve_seat(fs_room *room, fs_seat *seat, fs_events events, bool sends)
{
    if (seat->state == FS_SEAT_STREAMING && seat->connection)
        fs_delivery_note_events(seat, events);
    if (has_lost_its_entity(room, seat)) {
        dismiss_for_lack_of_entity(seat, events);
        seat->entity = 0;
    } else if (seat->state == FS_SEAT_ADMITTED) {
        fs_delivery_welcome(seat);
        seat->state = FS_SEAT_STREAMING;
        seat->may_resume = seat->entity != 0;
        seat->heard_tick = events.tick;
        fs_requests_resume(seat->connection);
    } else if (seat->state == FS_SEAT_STREAMING && sends) {
        fs_delivery_send_ticks(seat);
    }
}

static void trim_history(fs_room *room)
{
    int32_t tick_hz = room->core->def.tick_hz;
    int32_t first_tick = fs_room_next_tick(room);
    for (size_t i = 0; i < room->seat_count; i++) {
        int32_t may_miss_from = room->seats[i]->heard_tick - HISTORY_MARGIN_S * tick_hz;
        if (room->seats[i]->may_resume && may_miss_from < first_tick)
            first_tick = may_miss_from;
    }
    int32_t oldest_tick = fs_room_next_tick(room) - HISTORY_S_MAX * tick_hz;
    fs_history_trim(&room->stream.history, first_tick > oldest_tick ? first_tick : oldest_tick,
                    HISTORY_BYTES_MAX);
}

/* Only its directors read a zone's history, and they never resume. */
static void trim_zone_history(fs_room *room)
{
    int32_t first_tick = fs_room_next_tick(room);
    for (size_t i = 0; room->stream.history.bytes > 0 && i < room->seat_count; i++) {
        const fs_seat *seat = room->seats[i];
        if (seat->role == FS_ROLE_DIRECTOR && seat->state == FS_SEAT_STREAMING &&
            seat->sent_tick < first_tick)
            first_tick = seat->sent_tick + 1;
    }
    fs_history_trim(&room->stream.history, first_tick, SIZE_MAX);
}

static void encode_tick(fs_room *room, fs_events events)
{
    room->stream.tick = events.tick;
    if (!room->zone || room->role_counts[FS_ROLE_DIRECTOR] > 0)
        fs_stream_encode_tick(&room->stream, events, &room->core->scratch);
    if (room->zone)
        fs_zone_start_tick(room->zone, &room->stream, fs_match_world(room->match), events);
}

void fs_room_tick(fs_room *room, bool is_behind)
{
    fs_warm_room(room);
    room->has_reloaded = reload_if_due(room);
    fs_gather_commands(room);
    fs_events events = fs_match_step(room->match);
    encode_tick(room, events);

    /* A zone's clients are too many to write to at once, so they take turns. */
    bool all_send = !room->zone && takes_send_tick(room, 0, room->sent_tick, is_behind);
    if (all_send)
        fs_warm_connections(room);
    size_t kept = 0;
    for (size_t i = 0; i < room->seat_count; i++) {
        fs_warm_seats_after(room, i);
        fs_seat *seat = room->seats[i];
        if (seat->state == FS_SEAT_VACATED) {
            fs_room_free_seat(seat);
            continue;
        }
        room->seats[kept++] = seat;
        bool has_its_turn = room->zone && seat->state == FS_SEAT_STREAMING &&
                            takes_send_tick(room, seat->id, seat->sent_tick, is_behind);
        serve_seat(room, seat, events, all_send || has_its_turn);
    }
    room->seat_count = kept;
    /* Only now has everything been sent. */
    if (room->zone) {
        trim_zone_history(room);
    } else if (all_send) {
        room->sent_tick = room->stream.tick;
        trim_history(room);
    }
}
