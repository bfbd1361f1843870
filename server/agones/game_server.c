#include "agones/game_server.h"

#include <jansson.h>

static fs_text text_at(const json_t *object, const char *key)
{
    return fs_text_of(json_string_value(json_object_get(object, key)));
}

/* Its 64-bit numbers travel as strings, and a zero may be left out. */
static bool read_number(const json_t *object, const char *key, int64_t *number, fs_error *error)
{
    const json_t *value = json_object_get(object, key);
    *number = json_integer_value(value);
    bool is_read = !value || json_is_integer(value) ||
                   (json_is_string(value) && fs_text_to_number(text_at(object, key), number));
    return (is_read && *number >= 0) || fs_fail(error, "%s: expected a whole number", key);
}

static fs_game_server_state state_named(fs_text name)
{
    if (fs_text_is(name, "Ready") || fs_text_is(name, "Reserved"))
        return FS_GAME_SERVER_FREE;
    if (fs_text_is(name, "Allocated"))
        return FS_GAME_SERVER_ALLOCATED;
    return fs_text_is(name, "Shutdown") ? FS_GAME_SERVER_ENDING : FS_GAME_SERVER_OTHER;
}

static bool read_result(const json_t *result, fs_game_server *game_server, fs_error *error)
{
    const json_t *meta = json_object_get(result, "object_meta");
    const json_t *status = json_object_get(result, "status");
    const json_t *rooms = json_object_get(json_object_get(status, "counters"), "rooms");
    fs_text retire = text_at(json_object_get(meta, "labels"), "formshift/retire");
    fs_text allocated = text_at(json_object_get(meta, "annotations"), "agones.dev/last-allocated");
    *game_server = (fs_game_server){.state = state_named(text_at(status, "state")),
                                    .is_retiring = fs_text_is(retire, "true"),
                                    .allocation_mark = fs_text_hash(allocated),
                                    .has_counter = json_is_object(rooms)};
    int64_t deleted_at_s;
    if (!read_number(meta, "deletion_timestamp", &deleted_at_s, error))
        return false;
    if (deleted_at_s != 0)
        game_server->state = FS_GAME_SERVER_ENDING;
    return read_number(rooms, "count", &game_server->count, error) &&
           read_number(rooms, "capacity", &game_server->capacity, error);
}

bool fs_game_server_parse(fs_text line, fs_game_server *game_server, fs_error *error)
{
    json_t *root = json_loadb(line.bytes, line.size, JSON_ALLOW_NUL, NULL);
    const json_t *result = json_object_get(root, "result");
    bool is_read = json_is_object(result)
                       ? read_result(result, game_server, error)
                       : fs_fail(error, "expected a GameServer; got %.*s", FS_QUOTE_ARGS(line));
    json_decref(root);
    return is_read;
}
