#include "core/join.h"

#include <inttypes.h>

#include "core/room.h"
#include "core/secrets.h"
#include "wire/frame.h"

typedef struct refusal {
    fs_fault fault;
    fs_error why;
} refusal;

/* Is NULL, for use in a return. */
#define REFUSE(out, constant, ...)                                                                 \
    ((out)->fault = FS_FAULT_##constant, fs_error_set(&(out)->why, __VA_ARGS__), NULL)

static const fs_pack *pack_named(const fs_core *core, fs_text name)
{
    for (size_t i = 0; i < core->def.pack_count; i++)
        if (name.size == 0 || fs_text_is(name, core->def.packs[i].name.text))
            return &core->def.packs[i];
    return NULL;
}

static fs_room *open_room(fs_core *core, const fs_join_message *join, refusal *refused)
{
    const fs_pack *pack = pack_named(core, join->pack);
    if (!pack)
        return REFUSE(refused, UNKNOWN_PACK, "this server has no pack \"%.*s\"",
                      FS_TEXT_ARGS(join->pack));
    const fs_rules *rules = &pack->revision->rules;
    const fs_map *map = fs_rules_map(rules, join->map.size ? join->map : rules->default_map);
    if (!map)
        return REFUSE(refused, UNKNOWN_MAP, "the pack %s has no map \"%.*s\"", pack->name.text,
                      FS_TEXT_ARGS(join->map));
    if (core->rooms.count >= (size_t)core->def.rooms_max)
        return REFUSE(refused, SERVER_FULL, "this server has its limit of %" PRId32 " rooms",
                      core->def.rooms_max);
    return fs_room_open(core, join->room, pack, map);
}

static fs_seat *new_seat(fs_core *core, fs_room *room, const fs_join_message *join,
                         refusal *refused)
{
    if (!room)
        room = open_room(core, join, refused);
    if (!room)
        return NULL;
    fs_text map = fs_match_world(room->match)->def.map->row.name;
    if ((join->pack.size && !fs_text_is(join->pack, room->pack->name.text)) ||
        (join->map.size && fs_text_compare(join->map, map) != 0))
        return REFUSE(refused, ROOM_MISMATCH, "the room %s has the pack %s and the map %.*s",
                      room->name.text, room->pack->name.text, FS_TEXT_ARGS(map));
    bool is_player = join->role != FS_ROLE_SPECTATOR;
    if (is_player && room->player_count >= (size_t)core->def.room_size_max)
        return REFUSE(refused, ROOM_FULL, "the room %s has its limit of %" PRId32 " players",
                      room->name.text, core->def.room_size_max);
    return fs_room_add_seat(room, is_player, join->name);
}

static fs_seat *resumed_seat(const fs_core *core, const fs_room *room, fs_text token,
                             refusal *refused)
{
    int32_t entity =
        room ? fs_secrets_entity_of_token(&core->def, fs_match_id(room->match), token) : 0;
    for (size_t i = 0; entity != 0 && i < room->seat_count; i++) {
        fs_seat *seat = room->seats[i];
        if (seat->entity != entity)
            continue;
        if (seat->connection)
            fs_connection_fail(seat->connection, FS_FAULT_REPLACED,
                               "another connection has resumed this entity");
        fs_buffer_clear(&seat->waiting);
        seat->state = FS_SEAT_JOINING;
        return seat;
    }
    return REFUSE(refused, STALE_TOKEN, "the resume token names no entity in that room");
}

static fs_seat *find_seat(fs_core *core, const msgpack_object *frame, refusal *refused)
{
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
    if (!fs_decode_fields(fs_join_message_layout(), frame, &join, &error))
        return REFUSE(refused, BAD_FIELD, "join: %s", error.message);
    if (join.role == FS_ROLE_DIRECTOR)
        return REFUSE(
            refused, FORBIDDEN,
            "a director needs a signed ticket, and this server has no secret to check one");

    fs_room *room = fs_name_map_find(&core->rooms, join.room);
    return join.resume.size ? resumed_seat(core, room, join.resume, refused)
                            : new_seat(core, room, &join, refused);
}

void fs_join(fs_connection *connection, const msgpack_object *frame)
{
    refusal refused = {0};
    connection->seat = find_seat(connection->core, frame, &refused);
    if (connection->seat)
        connection->seat->connection = connection;
    else
        fs_connection_fail(connection, refused.fault, refused.why.message);
}
