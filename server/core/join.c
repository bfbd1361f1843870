#include "core/join.h"

#include <inttypes.h>

#include "core/allowance.h"
#include "core/schedule.h"
#include "core/seating.h"
#include "core/secrets.h"
#include "core/ticket.h"
#include "wire/frame.h"

typedef struct refusal {
    fs_fault fault;
    fs_error why;
} refusal;

/* A join, once any ticket has had its say. */
typedef struct entrant {
    fs_join_message join;
    uint64_t seed; /* The join's, if it has one. */
    fs_label player;
    fs_loadout *loadout;
} entrant;

/* Is NULL, for use in a return. */
#define REFUSE(out, constant, ...)                                                                 \
    ((out)->fault = FS_FAULT_##constant, fs_error_set(&(out)->why, __VA_ARGS__), NULL)

static fs_room *open_room(fs_core *core, const entrant *who, refusal *refused)
{
    const fs_join_message *join = &who->join;
    const fs_pack *pack =
        join->pack.size ? fs_name_map_find(&core->packs, join->pack) : core->default_pack;
    if (!pack)
        return REFUSE(refused, UNKNOWN_PACK, "this server has no pack \"%.*s\"",
                      FS_TEXT_ARGS(join->pack));
    const fs_rules *rules = &pack->revision->rules;
    const fs_map *map = fs_rules_map(rules, join->map.size ? join->map : rules->default_map);
    if (!map)
        return REFUSE(refused, UNKNOWN_MAP, "the pack %s has no map \"%.*s\"", pack->name.text,
                      FS_TEXT_ARGS(join->map));
    if (core->def.crew->is_draining)
        return REFUSE(refused, DRAINING, "this server is about to stop, and takes no new rooms");
    if (core->load.is_overloaded)
        return REFUSE(refused, OVERLOADED,
                      "this server's ticks are running late, so it takes no new rooms");
    if (join->room_size > core->def.limits.room_size)
        return REFUSE(refused, FORBIDDEN,
                      "room_size: expected at most %" PRId32 ", this server's limit; got %" PRId32,
                      core->def.limits.room_size, join->room_size);
    fs_error error;
    if (!fs_loadout_check(who->loadout, rules, &error))
        return REFUSE(refused, BAD_TICKET, "ticket: %s", error.message);
    if (join->role == FS_ROLE_SPECTATOR && core->def.limits.spectators == 0)
        return REFUSE(refused, ROOM_FULL, "this server takes no spectators");
    if (!fs_crew_count_room(core->def.crew, core->def.limits.rooms))
        return REFUSE(refused, TOO_MANY_ROOMS, "this server has its limit of %" PRId32 " rooms",
                      core->def.limits.rooms);
    fs_room_options options = {.pack = pack,
                               .map = map,
                               .is_live = fs_given_or(join->live, core->def.reloads_live),
                               .size = fs_given_or(join->room_size, 0),
                               .seed = join->seed.bytes ? &who->seed : NULL};
    return fs_room_open(core, join->room, &options);
}

/* The room, or NULL if it cannot take the entrant. */
static fs_room *suiting_room(fs_room *room, const entrant *who, refusal *refused)
{
    const fs_join_message *join = &who->join;
    const fs_world_def *world = &fs_match_world(room->match)->def;
    fs_text map = world->map->row.name;
    if ((join->pack.size && !fs_text_is(join->pack, room->pack->name.text)) ||
        (join->map.size && fs_text_compare(join->map, map) != 0))
        return REFUSE(refused, ROOM_MISMATCH, "the room %s has the pack %s and the map %.*s",
                      room->name.text, room->pack->name.text, FS_TEXT_ARGS(map));
    if (join->seed.bytes && who->seed != world->seed)
        return REFUSE(refused, ROOM_MISMATCH, "the room %s has another seed", room->name.text);
    if (join->room_size != FS_ABSENT && join->room_size != room->size &&
        join->room_size != fs_seating_limit(room, FS_ROLE_PLAYER))
        return REFUSE(refused, ROOM_MISMATCH, "the room %s has the size %" PRId32, room->name.text,
                      fs_seating_limit(room, FS_ROLE_PLAYER));
    fs_error error;
    if (!fs_loadout_check(who->loadout, fs_room_next_rules(room), &error))
        return REFUSE(refused, BAD_TICKET, "ticket: %s", error.message);
    if (!fs_seating_has_place(room, (fs_role)join->role, &who->player))
        return REFUSE(refused, ROOM_FULL, "the room %s has its limit of %" PRId32 " %ss",
                      room->name.text, fs_seating_limit(room, (fs_role)join->role),
                      fs_role_names[join->role]);
    return room;
}

static fs_seat *new_seat(fs_core *core, fs_room *room, entrant who, refusal *refused)
{
    fs_error error;
    if (who.join.seed.bytes && !fs_seed_read(who.join.seed, &who.seed, &error))
        return REFUSE(refused, BAD_FIELD, "join: %s", error.message);
    room = room ? suiting_room(room, &who, refused) : open_room(core, &who, refused);
    if (!room)
        return NULL;
    if (who.join.role != FS_ROLE_DIRECTOR)
        fs_seating_replace(room, (fs_role)who.join.role, &who.player);
    fs_seat *seat = fs_room_add_seat(room, (fs_role)who.join.role, who.join.name);
    seat->player = who.player;
    seat->loadout = who.loadout;
    return seat;
}

/* With a ticket, the backend decides. Only a director's own join may add to the room's options. */
static void overrule(fs_join_message *join, const fs_ticket *ticket)
{
    bool is_director = join->role == FS_ROLE_DIRECTOR;
    if (ticket->pack.text[0] || !is_director)
        join->pack = fs_text_of(ticket->pack.text);
    if (ticket->map.text[0] || !is_director)
        join->map = fs_text_of(ticket->map.text);
    if (ticket->live != FS_ABSENT || !is_director)
        join->live = ticket->live;
    if (ticket->seed.text[0])
        join->seed = fs_text_of(ticket->seed.text);
    if (ticket->room_size > 0)
        join->room_size = ticket->room_size;
    if (ticket->name.text[0])
        join->name = fs_text_of(ticket->name.text);
}

/* Whoever chose the seed could foresee every roll, and whoever chose the size keep others out. */
static bool oversteps(const fs_join_message *join, refusal *refused)
{
    if (join->role == FS_ROLE_DIRECTOR || (!join->seed.bytes && join->room_size == FS_ABSENT))
        return false;
    refused->fault = FS_FAULT_FORBIDDEN;
    fs_error_set(&refused->why, "only a ticket or a director may give `seed` or `room_size`");
    return true;
}

/* Takes the ticket's loadout, if it seats a player. */
static fs_seat *seat_for_ticket(fs_core *core, fs_room *room, fs_join_message join,
                                fs_ticket *ticket, refusal *refused)
{
    join.role = fs_given_or(join.role, ticket->role);
    /* Not a player, who would see past its view radius. */
    bool may_watch = ticket->role == FS_ROLE_DIRECTOR && join.role == FS_ROLE_SPECTATOR;
    if (!fs_text_is(join.room, ticket->room.text) || (join.role != ticket->role && !may_watch))
        return REFUSE(refused, FORBIDDEN, "the ticket is for a %s in the room %s",
                      fs_role_names[ticket->role], ticket->room.text);
    if (oversteps(&join, refused))
        return NULL;
    overrule(&join, ticket);
    entrant who = {.join = join,
                   .player = ticket->player,
                   .loadout = join.role == FS_ROLE_PLAYER ? ticket->loadout : NULL};
    fs_seat *seat = new_seat(core, room, who, refused);
    if (seat && seat->loadout)
        ticket->loadout = NULL;
    return seat;
}

static fs_seat *ticketed_seat(fs_core *core, fs_room *room, fs_join_message join, refusal *refused)
{
    fs_ticket ticket;
    fs_error error;
    if (!fs_ticket_verify(join.ticket, &core->def.secrets, core->now.unix_ms / 1000, &ticket,
                          &error))
        return REFUSE(refused, BAD_TICKET, "ticket: %s", error.message);
    fs_seat *seat = seat_for_ticket(core, room, join, &ticket, refused);
    fs_ticket_free(&ticket);
    return seat;
}

static fs_seat *resumed_seat(const fs_room *room, fs_text token, refusal *refused)
{
    fs_token_claim claim = fs_secrets_claim_of(token);
    for (size_t i = 0; room && i < room->seat_count; i++) {
        fs_seat *seat = room->seats[i];
        if (seat->entity != claim.entity || !seat->may_resume)
            continue;
        fs_label expected = fs_room_token_of(seat, claim.epoch);
        if (!fs_secrets_is_same_token(&expected, token))
            break;
        if (!fs_allowance_take_resume(seat))
            return REFUSE(refused, RATE_LIMITED, "this entity has been resumed too often");
        if (seat->connection)
            fs_connection_fail(seat->connection, FS_FAULT_REPLACED,
                               "another connection has resumed this entity");
        if (seat->state != FS_SEAT_HELD)
            fs_room_halt(seat);
        seat->state = FS_SEAT_JOINING;
        return seat;
    }
    return REFUSE(refused, STALE_TOKEN,
                  "the resume token is stale: its entity has gone, or it is from another match");
}

static bool read_omitted(const msgpack_object *list, fs_event_set *omitted, fs_error *error)
{
    if (!list || list->type == MSGPACK_OBJECT_NIL)
        return true;
    /* Lua cannot tell an empty list from an empty map. */
    bool is_sound = list->type == MSGPACK_OBJECT_ARRAY ||
                    (list->type == MSGPACK_OBJECT_MAP && list->via.map.size == 0);
    for (size_t i = 0; is_sound && list->type == MSGPACK_OBJECT_ARRAY && i < list->via.array.size;
         i++) {
        fs_text name = {0};
        fs_object_text(&list->via.array.ptr[i], &name);
        fs_event_type type = fs_event_type_named(name);
        is_sound = type < FS_EVENT_COUNT && fs_event_layout(type)->is_presentation;
        *omitted |= is_sound ? (fs_event_set)1 << type : 0;
    }
    if (is_sound)
        return true;
    fs_error_set(error, "omit: expected a list with any of");
    for (fs_event_type type = 0, listed = 0; type < FS_EVENT_COUNT; type++)
        if (fs_event_layout(type)->is_presentation)
            fs_error_append(error, "%s %s", listed++ ? "," : "", fs_event_layout(type)->name);
    return false;
}

static bool must_move(fs_connection *connection, fs_text room)
{
    const fs_core_def *def = &connection->core->def;
    if (!connection->placement)
        connection->placement = fs_crew_place(def->crew, room);
    connection->is_moving = connection->placement->core_index != def->crew_index;
    return connection->is_moving;
}

/* NULL if the join is refused, or belongs to another core. */
static fs_seat *find_seat(fs_connection *connection, const msgpack_object *frame, refusal *refused)
{
    fs_core *core = connection->core;
    /* First, because another protocol's join may have other fields. */
    const msgpack_object *protocol_value = fs_object_get(frame, "protocol");
    int64_t protocol;
    if (protocol_value && fs_object_number(protocol_value, &protocol) &&
        protocol != FS_PROTOCOL_VERSION)
        return REFUSE(refused, UNSUPPORTED_PROTOCOL,
                      "the join asks for protocol %" PRId64 "; this server speaks %d", protocol,
                      FS_PROTOCOL_VERSION);
    fs_join_message join;
    fs_error error;
    if (!fs_decode_fields(fs_join_message_layout(), frame, &join, &error) ||
        !read_omitted(fs_object_get(frame, "omit"), &connection->omitted, &error))
        return REFUSE(refused, BAD_FIELD, "join: %s", error.message);
    if (must_move(connection, join.room))
        return NULL;
    connection->answers_pings = fs_given_or(join.heartbeat, false);
    connection->asks_to_predict = fs_given_or(join.predict, false);
    connection->last_tick =
        join.resume.size && fs_secrets_claim_of(join.resume).epoch == core->epoch ? join.last_tick
                                                                                  : FS_ABSENT;

    fs_room *room = fs_name_map_find(&core->rooms, join.room);
    bool has_secret = core->def.secrets.current.size > 0;
    if (join.resume.size && fs_given_or(join.role, FS_ROLE_PLAYER) != FS_ROLE_PLAYER)
        return REFUSE(refused, BAD_FIELD, "join: role: only a player can resume");
    if (join.resume.size)
        return resumed_seat(room, join.resume, refused);
    if (join.ticket.size && has_secret)
        return ticketed_seat(core, room, join, refused);
    if (join.ticket.size)
        return REFUSE(refused, FORBIDDEN, "this server has no secret to check a ticket with");
    if (join.role == FS_ROLE_DIRECTOR || fs_core_needs_tickets(core))
        return REFUSE(refused, FORBIDDEN, "%s needs a signed ticket",
                      join.role == FS_ROLE_DIRECTOR ? "a director" : "a join to this server");
    join.role = fs_given_or(join.role, FS_ROLE_PLAYER);
    return oversteps(&join, refused) ? NULL
                                     : new_seat(core, room, (entrant){.join = join}, refused);
}

static void settle_in_room(fs_connection *connection)
{
    fs_placement *placement = connection->placement;
    fs_room *room = fs_name_map_find(&connection->core->rooms, fs_text_of(placement->room.text));
    if (room && !room->placement)
        fs_schedule_add(room, placement);
    if (room)
        fs_schedule_recount(room);
    fs_connection_release_placement(connection);
}

void fs_join(fs_connection *connection, const msgpack_object *frame)
{
    refusal refused = {0};
    fs_seat *seat = find_seat(connection, frame, &refused);
    if (connection->is_moving) {
        connection->core->def.host.move(connection->peer, connection->placement->core_index);
        return;
    }
    if (connection->placement)
        settle_in_room(connection);
    if (!seat) {
        fs_connection_fail(connection, refused.fault, refused.why.message);
        return;
    }
    fs_connection_take_seat(connection, seat);
    seat->predicts = connection->asks_to_predict && seat->role == FS_ROLE_PLAYER;
}
