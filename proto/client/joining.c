#include "client/joining.h"

#include "client/commands.h"
#include "data/encode.h"

enum { WEBSOCKET_PATH_BYTES_MAX = 2048 };

static const char *keep(fs_client *client, const char *text)
{
    return text ? fs_text_copy(&client->arena, fs_text_of(text)).bytes : NULL;
}

/* NULL unless it names a presentation event. */
static const char *omittable_name(const char *name)
{
    fs_event_type type = fs_event_type_named(fs_text_of(name));
    const fs_layout *layout = type < FS_EVENT_COUNT ? fs_event_layout(type) : NULL;
    return layout && layout->is_presentation ? layout->name : NULL;
}

static bool keep_omit(fs_client *client, const char *const *names, fs_error *error)
{
    const char **kept = fs_arena_alloc(&client->arena, (FS_EVENT_COUNT + 1) * sizeof *kept);
    size_t count = 0;
    for (; names && names[count]; count++) {
        if (count == FS_EVENT_COUNT)
            return fs_fail(error, "omit: expected at most %d names", FS_EVENT_COUNT);
        kept[count] = omittable_name(names[count]);
        if (!kept[count])
            return fs_fail(error, "omit: expected a presentation event, got \"%.*s\"",
                           FS_QUOTE_ARGS(fs_text_of(names[count])));
    }
    kept[count] = NULL;
    client->def.omit = kept;
    return true;
}

/* It goes into the request line as it is. */
static bool check_websocket_path(const fs_client_def *def, fs_error *error)
{
    const char *path = def->websocket_path;
    if (!path)
        return true;
    if (!def->websocket)
        return fs_fail(error, "websocket_path: expected `websocket` to be set too");
    size_t size = 0;
    while (path[size] > ' ' && path[size] <= '~')
        size++;
    return (path[0] == '/' && !path[size] && size <= WEBSOCKET_PATH_BYTES_MAX) ||
           fs_fail(
               error,
               "websocket_path: expected a / and then ASCII with no spaces, of at most %d bytes",
               WEBSOCKET_PATH_BYTES_MAX);
}

static bool read_role(fs_client *client, fs_error *error)
{
    const fs_field *field = fs_layout_find(fs_join_message_layout(), fs_text_of("role"));
    fs_join_message join = {.role = FS_ABSENT};
    if (client->def.role && !fs_field_set_text(field, &join, fs_text_of(client->def.role), error))
        return fs_fail_in(error, "role: ");
    client->role = join.role;
    return true;
}

static fs_join_message join_of(const fs_client *client)
{
    const fs_client_def *def = &client->def;
    const char *token = client->session.resume_token.text;
    fs_join_message join = {0};
    fs_layout_mark_absent(fs_join_message_layout(), &join);
    join.protocol = FS_PROTOCOL_VERSION;
    join.room = fs_text_of(def->room);
    if (!client->is_lean)
        join.heartbeat = true;
    if (!client->is_lean && def->predict &&
        fs_given_or(client->role, FS_ROLE_PLAYER) == FS_ROLE_PLAYER)
        join.predict = true;
    /* The ticket is left out of a resume, since it may have run out. */
    if (token[0]) {
        join.resume = fs_text_of(token);
        join.last_tick = client->has_ticks_of_epoch ? client->session.tick : FS_ABSENT;
        return join;
    }
    join.name = fs_text_of(def->name);
    join.role = client->role;
    join.ticket = fs_text_of(def->ticket);
    join.pack = fs_text_of(def->pack);
    join.map = fs_text_of(def->map);
    join.live = def->live ? true : FS_ABSENT;
    join.resume = fs_text_of(def->resume);
    return join;
}

bool fs_joining_take_options(fs_client *client, const fs_client_def *def, fs_error *error)
{
    /* Fields that are added later go after this one, and are 0 for a program that lacks them. */
    const size_t first_size = offsetof(fs_client_def, user) + sizeof def->user;
    if (def->size < first_size || def->size > sizeof *def)
        return fs_fail(error, "expected a def from fs_client_def_default, of a version no newer "
                              "than the library");
    fs_client_def *kept = memcpy(&client->def, def, def->size);
    const char **texts[] = {&kept->host,   &kept->room,           &kept->name,
                            &kept->ticket, &kept->pack,           &kept->map,
                            &kept->resume, &kept->websocket_path, &kept->role};
    for (size_t i = 0; i < FS_COUNT(texts); i++)
        *texts[i] = keep(client, *texts[i]);
    if (!kept->host || kept->port < 1 || kept->port > 65535)
        return fs_fail(error, "expected a host, and a port from 1 to 65535");
    if (!read_role(client, error))
        return false;
    fs_join_message join = join_of(client);
    return check_websocket_path(kept, error) && keep_omit(client, kept->omit, error) &&
           fs_check_outgoing(fs_join_message_layout(), &join, error);
}

void fs_joining_write(const fs_client *client, fs_buffer *out)
{
    const char *const *omit = client->def.omit;
    size_t omit_count = 0;
    while (omit[omit_count])
        omit_count++;
    fs_join_message join = join_of(client);
    size_t start = fs_message_begin(out, fs_join_message_layout(), &join, omit_count > 0);
    if (omit_count) {
        fs_encode_string(out, "omit");
        fs_encode_array(out, omit_count);
        for (size_t i = 0; i < omit_count; i++)
            fs_encode_string(out, omit[i]);
    }
    fs_frame_end(out, start);
}
