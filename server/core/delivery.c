#include "core/delivery.h"

#include "core/draining.h"
#include "core/heartbeats.h"
#include "core/load.h"
#include "data/encode.h"
#include "wire/array_frames.h"
#include "wire/tick_frames.h"
#include "world/emit.h"
#include "world/snapshot.h"

int32_t fs_delivery_interpolation_ticks(const fs_core_def *def)
{
    return fs_load_ticks_between_sends(def) + 1;
}

static fs_viewer viewer_of(const fs_seat *seat)
{
    return (fs_viewer){seat->entity, seat->role == FS_ROLE_DIRECTOR, seat->connection->omitted};
}

static void append(fs_buffer *out, fs_bytes frames)
{
    fs_buffer_append(out, frames.data, frames.size);
}

static void write_new_strings(fs_seat *seat, fs_buffer *out)
{
    const fs_string_table *strings = &seat->room->stream.strings;
    if (seat->sent_strings == strings->count)
        return;
    fs_string_table_write(strings, seat->sent_strings, out, &seat->room->core->scratch.items);
    seat->sent_strings = strings->count;
}

/* One that is too large for a frame is sent empty, which stops the predictor for the time being. */
static void write_own_state(const fs_seat *seat, fs_buffer *out)
{
    enum { BIN_HEADER_BYTES_MAX = 3 };
    const fs_world *world = fs_match_world(seat->room->match);
    const fs_entity *entity = fs_world_entity(world, seat->entity);
    fs_stream_scratch *scratch = &seat->room->core->scratch;
    fs_buffer *state = &scratch->private_bytes;
    if (entity)
        fs_snapshot_save_own(world, entity, state);
    if (state->size > FS_ARRAY_ITEM_BYTES_MAX - BIN_HEADER_BYTES_MAX)
        state->size = 0;
    fs_encode_binary(&scratch->items, fs_buffer_bytes(state));
    fs_array_write_frame(out, FS_ARRAY_OWN_STATE, seat->room->stream.tick, 1,
                         fs_buffer_bytes(&scratch->items));
    state->size = scratch->items.size = 0;
}

static fs_bytes prediction_rules_for(fs_seat *seat)
{
    if (!seat->predicts)
        return (fs_bytes){0};
    fs_bytes frames =
        fs_setup_prediction(&seat->room->core->setup, &fs_match_world(seat->room->match)->def);
    seat->predicts = frames.size > 0;
    return frames;
}

static void mark_as_sent(fs_seat *seat)
{
    seat->sent_tick = seat->room->stream.tick;
    seat->owes_ack = seat->owes_state = false;
}

static bool can_catch_up(const fs_seat *seat)
{
    const fs_stream *stream = &seat->room->stream;
    int32_t last_tick = seat->connection->last_tick;
    return !seat->view && last_tick != FS_ABSENT && last_tick < stream->tick &&
           last_tick + 1 >= stream->history.whole_from_tick;
}

static void write_welcome(fs_seat *seat, fs_buffer *out)
{
    const fs_room *room = seat->room;
    const fs_core_def *def = &room->core->def;
    const fs_world_def *world = &fs_match_world(room->match)->def;
    fs_label token = seat->entity != 0 ? fs_room_token_of(seat, room->core->epoch) : (fs_label){0};
    fs_welcome_message message = {
        .entity = seat->entity,
        .match = fs_text_of(fs_match_id(room->match)),
        .tick = room->stream.tick,
        .tick_hz = world->tick_hz,
        .resume = fs_text_of(token.text),
        .pack = fs_text_of(room->pack->name.text),
        .map = world->map->row.name,
        .rules_version = world->rules_version,
        .has_snapshot = !can_catch_up(seat),
        .seq = seat->received_seq,
        .hold_s = def->hold_s,
        .send_hz = def->send_hz,
        .interpolation_ticks = fs_delivery_interpolation_ticks(def),
        .predicts = prediction_rules_for(seat).size > 0,
        .epoch = (int32_t)room->core->epoch,
        .view_radius_mm = room->zone && seat->view ? room->zone->view_radius_mm : 0,
    };
    fs_message_write(out, fs_welcome_message_layout(), &message);
}

static void write_near_snapshot(fs_seat *seat, fs_buffer *out)
{
    fs_buffer rows = {0};
    fs_zone_write_snapshot(seat->room->zone, seat->view->cell, viewer_of(seat), &rows);
    seat->room->last_snapshot_bytes = rows.size;
    write_new_strings(seat, out);
    append(out, fs_buffer_bytes(&rows));
    fs_buffer_free(&rows);
}

void fs_delivery_welcome(fs_seat *seat)
{
    fs_room *room = seat->room;
    fs_core *core = room->core;
    const fs_world *world = fs_match_world(room->match);
    if (room->zone && seat->role != FS_ROLE_DIRECTOR) {
        fs_view_destroy(seat->view);
        seat->view = fs_view_create(room->zone, viewer_of(seat));
    }
    fs_buffer frames = {0};
    write_welcome(seat, &frames);
    append(&frames, fs_setup_layouts(&core->setup));
    append(&frames, fs_setup_rules(&core->setup, &world->def));
    seat->sent_strings = 0;
    write_new_strings(seat, &frames);

    bool is_caught_up = can_catch_up(seat);
    const fs_tick_run missed = {.viewer = viewer_of(seat),
                                .after_tick = seat->connection->last_tick,
                                .seq = seat->applied_seq,
                                .is_sent_even_if_empty = true};
    if (is_caught_up)
        fs_tick_frames_write(&room->stream, &missed, &core->scratch, &frames);
    else if (seat->view)
        write_near_snapshot(seat, &frames);
    else
        fs_stream_write_snapshot(&room->stream, world, missed.viewer, &core->scratch, &frames);
    if (seat->may_resume)
        fs_room_note(seat,
                     (fs_evidence){FS_EVIDENCE_RESUMED, .as.resumed.has_snapshot = !is_caught_up});
    mark_as_sent(seat);
    /* A snapshot has no place for it, and the last one may have been lost with the old link. */
    seat->owes_ack = !is_caught_up && seat->applied_seq > 0;

    append(&frames, prediction_rules_for(seat));
    if (seat->predicts)
        write_own_state(seat, &frames);
    fs_draining_write_notice(core, &frames);
    fs_heartbeats_ping(seat->connection, &frames);
    fs_connection_send_snapshot(seat->connection, fs_buffer_bytes(&frames));
    fs_buffer_free(&frames);
}

void fs_delivery_note_events(fs_seat *seat, fs_events events)
{
    if (seat->view) {
        seat->owes_state |= fs_view_take_tick(seat->view, seat->room->zone, viewer_of(seat));
        return;
    }
    for (size_t i = 0; seat->predicts && !seat->owes_state && i < events.count; i++)
        seat->owes_state = events.items[i].entity == seat->entity &&
                           !fs_event_layout(events.items[i].type)->is_presentation;
}

/* These commands never reached the world, but they are answered in the same way. */
static fs_buffer take_refusals(fs_seat *seat)
{
    fs_buffer events = {0};
    const fs_waiting *commands = (const fs_waiting *)seat->refusals.data;
    for (size_t i = 0; i < seat->refusals.size / sizeof *commands; i++) {
        fs_command refused = {
            .kind = (fs_command_kind)commands[i].kind, .seq = commands[i].seq, .by_player = true};
        fs_event event = {.type = FS_EVENT_REJECTED,
                          .entity = seat->entity,
                          .as.rejected = fs_rejection(&refused, (fs_refusal)commands[i].refusal)};
        fs_buffer_append(&events, &event, sizeof event);
    }
    fs_buffer_free(&seat->refusals);
    return events;
}

static void write_ticks(fs_seat *seat, bool is_sent_even_if_empty, fs_buffer *out)
{
    fs_room *room = seat->room;
    fs_buffer refusals = seat->refusals.size > 0 ? take_refusals(seat) : (fs_buffer){0};
    fs_tick_run run = {.viewer = viewer_of(seat),
                       .after_tick = seat->sent_tick,
                       .seq = seat->owes_ack ? seat->applied_seq : 0,
                       .refusals = (const fs_event *)refusals.data,
                       .refusal_count = refusals.size / sizeof(fs_event),
                       .is_sent_even_if_empty = is_sent_even_if_empty};
    if (room->has_reloaded)
        run.new_rules = fs_setup_rules(&room->core->setup, &fs_match_world(room->match)->def);
    write_new_strings(seat, out);
    if (seat->view)
        fs_view_write(seat->view, room->zone, &run, out);
    else
        fs_tick_frames_write(&room->stream, &run, &room->core->scratch, out);
    if (refusals.data)
        fs_buffer_free(&refusals);
}

void fs_delivery_send_ticks(fs_seat *seat)
{
    fs_room *room = seat->room;
    fs_connection *connection = seat->connection;
    /* Even a still room writes once a second, so that its clients know that time passes. */
    int32_t tick_hz = room->core->def.tick_hz;
    bool is_heartbeat = seat->sent_tick / tick_hz != room->stream.tick / tick_hz;
    bool sends_state = seat->predicts && (seat->owes_state || is_heartbeat || room->has_reloaded);

    fs_buffer *frames = &room->core->outgoing;
    frames->size = 0;
    write_ticks(seat, is_heartbeat || sends_state, frames);
    if (room->has_reloaded)
        append(frames, prediction_rules_for(seat));
    if (sends_state && seat->predicts)
        write_own_state(seat, frames);
    if (is_heartbeat)
        fs_heartbeats_ping(connection, frames);
    mark_as_sent(seat);
    if (room->has_reloaded)
        fs_connection_send_snapshot(connection, fs_buffer_bytes(frames));
    else
        fs_connection_send(connection, fs_buffer_bytes(frames));
}
