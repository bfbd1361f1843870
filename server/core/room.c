#include "core/room.h"

#include <stdlib.h>

#include "core/connection.h"
#include "core/requests.h"
#include "core/secrets.h"
#include "wire/setup.h"
#include "world/emit.h"

/* Each joiner needs a snapshot of its own, so a crowd is let in over several ticks. */
enum { ADMISSIONS_PER_TICK = 16 };

fs_room *fs_room_open(fs_core *core, fs_text name, const fs_pack *pack, const fs_map *map)
{
    fs_room *room = fs_alloc(sizeof *room);
    room->core = core;
    room->name = fs_label_of(name);
    room->pack = pack;
    room->dropped_before_match = core->def.host.progress(core->def.host.context).dropped_records;
    fs_match_def def = {
        .world = fs_world_def_default(&pack->revision->rules),
        .revision = pack->revision,
        .room = name,
        .pack = fs_text_of(pack->name.text),
        .unix_ms = core->now.unix_ms,
        .store = core->def.host.store,
        .context = core->def.host.context,
    };
    def.world.map = map;
    def.world.tick_hz = core->def.tick_hz;
    fs_secrets_draw_match(&core->def, core->matches++, &def);
    room->match = fs_match_begin(&def);
    fs_name_map_add(&core->rooms, fs_text_of(room->name.text), room);
    return room;
}

static void free_seat(fs_seat *seat)
{
    seat->room->role_counts[seat->role]--;
    fs_buffer_free(&seat->waiting);
    free(seat);
}

void fs_room_close(fs_room *room, fs_fault fault, const char *explanation)
{
    for (size_t i = 0; i < room->seat_count; i++) {
        if (room->seats[i]->connection)
            fs_connection_fail(room->seats[i]->connection, fault, explanation);
        free_seat(room->seats[i]);
    }
    fs_name_map_remove(&room->core->rooms, fs_text_of(room->name.text));
    fs_match_finish(room->match);
    fs_stream_free(&room->stream);
    free(room->seats);
    free(room);
}

fs_seat *fs_room_add_seat(fs_room *room, fs_role role, fs_text name)
{
    fs_seat *seat = fs_alloc(sizeof *seat);
    *seat = (fs_seat){.room = room, .role = role, .name = fs_label_of(name)};
    room->seats =
        fs_grow(room->seats, &room->seat_capacity, room->seat_count + 1, sizeof(fs_seat *));
    room->seats[room->seat_count++] = seat;
    room->role_counts[role]++;
    return seat;
}

static void admit(fs_room *room, fs_seat *seat)
{
    seat->state = FS_SEAT_ADMITTED;
    if (seat->role != FS_ROLE_PLAYER || seat->entity != 0)
        return;
    seat->entity = fs_match_claim_entity_id(room->match);
    fs_command spawn = fs_command_of(FS_COMMAND_SPAWN, seat->entity);
    spawn.as.spawn.name = fs_text_of(seat->name.text);
    spawn.as.spawn.player = fs_text_of(seat->player.text);
    fs_match_queue(room->match, &spawn);
}

static void queue_in_match(void *match, const fs_waiting *command, fs_bytes encoding)
{
    (void)command;
    fs_match_queue_encoded(match, encoding);
}

/* A room whose map the pack has lost keeps the rules that it has. */
static bool reload_if_due(fs_room *room)
{
    const fs_world_def *world = &fs_match_world(room->match)->def;
    const fs_revision *latest = room->pack->revision;
    bool is_due = room->is_live && world->rules != &latest->rules &&
                  !fs_text_is(world->rules->row.name, latest->hash) &&
                  fs_rules_map(&latest->rules, world->map->row.name);
    if (is_due)
        fs_match_reload(room->match, latest);
    return is_due;
}

static void gather_commands(fs_room *room)
{
    /* Joins come first, because their spawns have claimed the ids that a director's would take. */
    size_t admitted = 0;
    for (size_t i = 0; i < room->seat_count && admitted < ADMISSIONS_PER_TICK; i++) {
        if (room->seats[i]->state == FS_SEAT_JOINING && room->seats[i]->connection) {
            admit(room, room->seats[i]);
            admitted++;
        }
    }
    for (size_t i = 0; i < room->seat_count; i++) {
        fs_seat *seat = room->seats[i];
        seat->applied_seq = 0;
        if (seat->role != FS_ROLE_SPECTATOR)
            fs_seat_release(seat, fs_room_next_tick(room), queue_in_match, room->match);
        if (seat->connection)
            continue;
        seat->state = FS_SEAT_VACATED;
        fs_command despawn = fs_command_of(FS_COMMAND_DESPAWN, seat->entity);
        if (seat->entity != 0)
            fs_match_queue(room->match, &despawn);
    }
}

static fs_viewer viewer_of(const fs_seat *seat)
{
    return (fs_viewer){seat->entity, seat->role == FS_ROLE_DIRECTOR};
}

static bool has_lost_its_entity(const fs_room *room, const fs_seat *seat)
{
    return seat->entity != 0 && !fs_world_entity(fs_match_world(room->match), seat->entity);
}

/* `setup` is empty until the tick's first welcome needs it. */
static void welcome(fs_room *room, fs_seat *seat, fs_buffer *setup)
{
    const fs_world *world = fs_match_world(room->match);
    const char *match_id = fs_match_id(room->match);
    fs_label token = {0};
    if (seat->entity != 0)
        token = fs_secrets_resume_token(&room->core->def, match_id, seat->entity);
    fs_welcome_message message = {
        .entity = seat->entity,
        .match = fs_text_of(match_id),
        .tick = room->stream.tick,
        .tick_hz = world->def.tick_hz,
        .resume = fs_text_of(token.text),
        .pack = fs_text_of(room->pack->name.text),
        .map = world->def.map->row.name,
        .rules_version = world->def.rules_version,
        .has_snapshot = true,
    };
    if (setup->size == 0)
        fs_setup_write(&world->def, setup);

    fs_buffer frames = {0};
    fs_message_write(&frames, fs_welcome_message_layout(), &message);
    fs_buffer_append(&frames, setup->data, setup->size);
    fs_stream_write_snapshot(&room->stream, world, viewer_of(seat), &frames);
    fs_connection_send_snapshot(seat->connection, fs_buffer_bytes(&frames));
    fs_buffer_free(&frames);
    seat->state = FS_SEAT_STREAMING;
    fs_requests_resume(seat->connection);
}

static void refuse_spectator(void *refusals, const fs_waiting *command, fs_bytes encoding)
{
    (void)encoding;
    fs_command refused = {
        .kind = (fs_command_kind)command->kind, .seq = command->seq, .by_player = true};
    fs_event event = {.type = FS_EVENT_REJECTED,
                      .as.rejected = fs_rejection(&refused, FS_REFUSED_FORBIDDEN)};
    fs_buffer_append(refusals, &event, sizeof event);
}

static void send_tick(fs_room *room, fs_seat *seat)
{
    /* A spectator's commands never reach the world, but they are answered in the same way. */
    fs_buffer refusals = {0};
    if (seat->role == FS_ROLE_SPECTATOR)
        fs_seat_release(seat, room->stream.tick, refuse_spectator, &refusals);
    fs_private_part own = {.viewer = viewer_of(seat),
                           .seq = seat->applied_seq,
                           .refusals = (const fs_event *)refusals.data,
                           .refusal_count = refusals.size / sizeof(fs_event)};
    /* A still room sends one tick a second, so that its clients know that time passes. */
    bool is_heartbeat = room->stream.tick % room->core->def.tick_hz == 0;
    fs_buffer *frames = &room->core->outgoing;
    frames->size = 0;
    fs_buffer_append(frames, room->new_rules.data, room->new_rules.size);
    fs_stream_write_tick(&room->stream, &own, is_heartbeat, frames);
    fs_connection_send(seat->connection, fs_buffer_bytes(frames));
    fs_buffer_free(&refusals);
}

static void serve_seat(fs_room *room, fs_seat *seat, fs_buffer *setup)
{
    bool is_new = seat->state == FS_SEAT_ADMITTED;
    if (seat->state == FS_SEAT_STREAMING)
        send_tick(room, seat);
    if (has_lost_its_entity(room, seat)) {
        seat->entity = 0;
        if (seat->connection)
            fs_connection_fail(seat->connection, is_new ? FS_FAULT_ROOM_FULL : FS_FAULT_REMOVED,
                               is_new ? "the world had no place for the entity"
                                      : "a director has removed the entity");
    } else if (is_new) {
        welcome(room, seat, setup);
    }
}

void fs_room_tick(fs_room *room)
{
    bool reloads = reload_if_due(room);
    gather_commands(room);
    fs_stream_encode_tick(&room->stream, fs_match_step(room->match));
    if (reloads)
        fs_setup_write_rules(&fs_match_world(room->match)->def, &room->new_rules);

    fs_buffer setup = {0};
    size_t kept = 0;
    for (size_t i = 0; i < room->seat_count; i++) {
        fs_seat *seat = room->seats[i];
        if (seat->state == FS_SEAT_VACATED) {
            free_seat(seat);
            continue;
        }
        room->seats[kept++] = seat;
        serve_seat(room, seat, &setup);
    }
    room->seat_count = kept;
    fs_buffer_free(&setup);
    fs_buffer_free(&room->new_rules);
}
