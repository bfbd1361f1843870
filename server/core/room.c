#include "core/room.h"

#include <stdlib.h>

#include "base/numbers.h"
#include "core/connection.h"
#include "core/delivery.h"
#include "core/requests.h"
#include "core/schedule.h"
#include "core/secrets.h"
#include "core/warming.h"

/* Each joiner needs a snapshot of its own, so a crowd is let in over several ticks: so many in
 * each, or fewer if their snapshots would hold more entities than this, but always one. */
enum { ADMISSIONS_PER_TICK = 16, SNAPSHOT_ENTITIES_PER_TICK = 2048 };

/* A zone's snapshots hold only what is near, so it goes by the size of its last. The least lets a
 * full room in before its clients give up, which a crowd can afford, as its rows are shared. */
enum { NEAR_SNAPSHOT_BYTES_PER_TICK = 256 * 1024, ZONE_ADMISSIONS_MIN = 4 };

/* Past this, the seats that are left wait for the next tick, so that this one can be recorded. */
enum { COMMANDS_PER_TICK = FS_TICK_ITEMS_MAX / 4 };

/* A client waits 5 s before it takes its link for dead, and may still be heard meanwhile. So what
 * it has missed may start that long before it was last heard. */
enum { HISTORY_MARGIN_S = 6, HISTORY_S_MAX = 40, HISTORY_BYTES_MAX = 1024 * 1024 };

fs_room *fs_room_open_with(fs_core *core, fs_text name, const fs_pack *pack, fs_match *match)
{
    fs_room *room = fs_alloc(sizeof *room);
    room->core = core;
    room->name = fs_label_of(name);
    room->pack = pack;
    room->match = match;
    room->zone = match ? fs_zone_create(fs_match_world(match)) : NULL;
    room->dropped_before_match = core->def.host.progress(core->def.host.context).dropped_records;
    fs_name_map_add(&core->rooms, fs_text_of(room->name.text), room);
    return room;
}

fs_room *fs_room_open(fs_core *core, fs_text name, const fs_room_options *options)
{
    const fs_pack *pack = options->pack;
    /* First, so that a start record that is dropped counts against the room. */
    fs_room *room = fs_room_open_with(core, name, pack, NULL);
    room->is_live = options->is_live;
    room->size = options->size;
    fs_match_def def = {
        .world = fs_world_def_default(&pack->revision->rules),
        .revision = pack->revision,
        .room = name,
        .pack = fs_text_of(pack->name.text),
        .unix_ms = core->now.unix_ms,
        .is_live = options->is_live,
        .room_size = options->size,
        .store = core->def.host.store,
        .context = core->def.host.context,
    };
    def.world.map = options->map;
    def.world.tick_hz = core->def.tick_hz;
    def.world.rules_version = core->def.rules_version;
    fs_secrets_draw_match(&core->def, core->stats.matches++, &def);
    if (options->seed)
        def.world.seed = *options->seed;
    room->match = fs_match_begin(&def);
    room->zone = fs_zone_create(fs_match_world(room->match));
    return room;
}

static void free_seat(fs_seat *seat)
{
    seat->room->role_counts[seat->role]--;
    fs_buffer_free(&seat->waiting);
    fs_loadout_destroy(seat->loadout);
    fs_buffer_free(&seat->refusals);
    fs_view_destroy(seat->view);
    free(seat);
}

void fs_room_dismiss(fs_seat *seat, fs_fault fault, const char *explanation)
{
    if (seat->connection && seat->state == FS_SEAT_STREAMING &&
        seat->sent_tick < seat->room->stream.tick)
        fs_delivery_send_ticks(seat);
    if (seat->connection)
        fs_connection_fail(seat->connection, fault, explanation);
    seat->may_resume = false;
}

void fs_room_close(fs_room *room, fs_fault fault, const char *explanation)
{
    for (size_t i = 0; i < room->seat_count; i++) {
        fs_room_dismiss(room->seats[i], fault, explanation);
        free_seat(room->seats[i]);
    }
    fs_name_map_remove(&room->core->rooms, fs_text_of(room->name.text));
    fs_schedule_remove(room);
    fs_match_finish(room->match);
    fs_stream_free(&room->stream);
    fs_zone_destroy(room->zone);
    free(room->seats);
    free(room);
}

fs_seat *fs_room_add_seat(fs_room *room, fs_role role, fs_text name)
{
    fs_seat *seat = fs_alloc(sizeof *seat);
    *seat = (fs_seat){
        .room = room, .id = ++room->last_seat_id, .role = role, .name = fs_label_of(name)};
    room->seats =
        fs_grow(room->seats, &room->seat_capacity, room->seat_count + 1, sizeof(fs_seat *));
    room->seats[room->seat_count++] = seat;
    room->role_counts[role]++;
    return seat;
}

int32_t fs_room_end_of_hold(const fs_room *room)
{
    const fs_core_def *def = &room->core->def;
    return fs_clamp(fs_room_next_tick(room) + (int64_t)def->hold_s * def->tick_hz, 0, FS_TICK_MAX);
}

fs_label fs_room_token_of(const fs_seat *seat, uint32_t epoch)
{
    return fs_secrets_resume_token(&seat->room->core->def, fs_match_id(seat->room->match),
                                   seat->nonce, (fs_token_claim){seat->entity, epoch});
}

void fs_room_note(const fs_seat *seat, fs_evidence evidence)
{
    evidence.entity = seat->entity;
    if (seat->entity != 0)
        fs_match_note(seat->room->match, &evidence);
}

static void admit(fs_room *room, fs_seat *seat)
{
    seat->state = FS_SEAT_ADMITTED;
    if (seat->role != FS_ROLE_PLAYER || seat->entity != 0)
        return;
    fs_error error;
    /* The rules may have been reloaded since its join. */
    if (!fs_loadout_check(seat->loadout, fs_room_next_rules(room), &error)) {
        fs_error_prepend(&error, "ticket: ");
        fs_room_dismiss(seat, FS_FAULT_BAD_TICKET, error.message);
        return;
    }
    seat->entity = fs_match_claim_entity_id(room->match);
    seat->nonce = fs_secrets_draw_nonce(&room->core->def, room->core->nonces++);
    fs_command spawn = fs_loadout_spawn_of(seat->loadout, seat->entity);
    spawn.as.spawn.name = fs_text_of(seat->name.text);
    spawn.as.spawn.player = fs_text_of(seat->player.text);
    spawn.as.spawn.nonce = seat->nonce;
    fs_match_queue(room->match, &spawn);
    fs_loadout_queue_grants(seat->loadout, seat->entity, room->match);
    fs_loadout_destroy(seat->loadout);
    seat->loadout = NULL;
}

/* A room whose map the pack has lost keeps the rules that it has. */
const fs_rules *fs_room_next_rules(const fs_room *room)
{
    const fs_world_def *world = &fs_match_world(room->match)->def;
    const fs_revision *latest = room->pack->revision;
    bool is_due = room->is_live && world->rules != &latest->rules &&
                  !fs_text_is(world->rules->row.name, latest->hash) &&
                  fs_rules_map(&latest->rules, world->map->row.name);
    return is_due ? &latest->rules : world->rules;
}

static bool reload_if_due(fs_room *room)
{
    bool is_due = fs_room_next_rules(room) != fs_match_world(room->match)->def.rules;
    if (is_due)
        fs_match_reload(room->match, room->pack->revision);
    return is_due;
}

void fs_room_halt(fs_seat *seat)
{
    const fs_entity *entity = fs_world_entity(fs_match_world(seat->room->match), seat->entity);
    if (!entity || (entity->move_percent == 0 && seat->waiting.size == 0))
        return;
    fs_command stop = fs_command_of(FS_COMMAND_MOVE, seat->entity);
    stop.as.move.speed_percent = 0;
    /* So that a match in which no director took part holds no director's move. */
    stop.by_player = true;
    fs_seat_hold_own(seat, &stop);
}

static void start_hold(fs_room *room, fs_seat *seat)
{
    seat->state = FS_SEAT_HELD;
    seat->hold_ends_tick = fs_room_end_of_hold(room);
    if (seat->may_resume)
        fs_room_halt(seat);
}

static size_t admissions_max(const fs_room *room)
{
    size_t entities = fs_match_world(room->match)->pools[FS_ENTITIES].count;
    size_t fitting = room->zone ? NEAR_SNAPSHOT_BYTES_PER_TICK / (room->last_snapshot_bytes + 1)
                                : SNAPSHOT_ENTITIES_PER_TICK / (entities + 1);
    return (size_t)fs_clamp((int64_t)fitting, room->zone ? ZONE_ADMISSIONS_MIN : 1,
                            ADMISSIONS_PER_TICK);
}

static void gather_commands(fs_room *room)
{
    /* Joins come first, because their spawns have claimed the ids that a director's would take. */
    size_t admissions_left = admissions_max(room);
    for (size_t i = 0; i < room->seat_count && admissions_left > 0; i++) {
        if (room->seats[i]->state == FS_SEAT_JOINING && room->seats[i]->connection) {
            admit(room, room->seats[i]);
            admissions_left--;
        }
    }
    for (size_t i = 0; i < room->seat_count; i++) {
        fs_seat *seat = room->seats[i];
        if (!seat->connection && seat->state != FS_SEAT_HELD)
            start_hold(room, seat);
        if (seat->waiting.size > 0 && fs_match_queued_count(room->match) < COMMANDS_PER_TICK)
            fs_seat_release(seat, room->match);
        if (seat->connection ||
            (seat->may_resume && fs_room_next_tick(room) < seat->hold_ends_tick))
            continue;
        seat->state = FS_SEAT_VACATED;
        fs_command despawn = fs_command_of(FS_COMMAND_DESPAWN, seat->entity);
        if (seat->entity != 0)
            fs_match_queue(room->match, &despawn);
    }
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
    gather_commands(room);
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
            free_seat(seat);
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
