#include "core/room.h"

#include <stdlib.h>

#include "base/numbers.h"
#include "core/connection.h"
#include "core/delivery.h"
#include "core/schedule.h"
#include "core/secrets.h"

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

void fs_room_free_seat(fs_seat *seat)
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
        fs_room_free_seat(room->seats[i]);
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
