/* The public client: a session on a link. */
#include <formshift/client.h>

#include <stdlib.h>

#include "client/link.h"
#include "client/session.h"
#include "wire/messages.h"

enum { READ_BYTES = 32 * 1024, READS_PER_POLL_MAX = 32, UNSENT_BYTES_MAX = 1024 * 1024 };

struct fs_client {
    fs_session session;
    fs_link link;
    int32_t last_seq;
};

fs_client_def fs_client_def_default(void)
{
    return (fs_client_def){.host = "127.0.0.1", .port = 7777};
}

/* The server would end the connection over a bad value, so it is caught here instead. */
static bool check_fields(const fs_layout *layout, void *value, fs_error *error)
{
    for (size_t i = 0; i < layout->field_count; i++) {
        const fs_field *field = &layout->fields[i];
        if (!fs_field_is_given(field, value))
            continue;
        if (fs_field_is_text(field)
                ? !fs_field_set_text(field, value, fs_field_text(field, value), error)
                : !fs_field_set_number(field, value, fs_field_number(field, value), error))
            return fs_fail_in(error, "%s: ", field->name);
    }
    return fs_layout_check_given(layout, value, error);
}

static bool queue_join(fs_client *client, const fs_client_def *def, fs_error *error)
{
    fs_join_message join = {
        .last_tick = FS_ABSENT,
        .protocol = FS_PROTOCOL_VERSION,
        .room = fs_text_of(def->room),
        .name = fs_text_of(def->name),
        .live = FS_ABSENT,
        .role = def->spectator ? FS_ROLE_SPECTATOR : FS_ABSENT,
        .ticket = fs_text_of(def->ticket),
        .pack = fs_text_of(def->pack),
        .map = fs_text_of(def->map),
        .resume = fs_text_of(def->resume),
    };
    if (!def->host || def->port < 1 || def->port > 65535)
        return fs_fail(error, "expected a host, and a port from 1 to 65535");
    if (!check_fields(fs_join_message_layout(), &join, error))
        return false;
    fs_message_write(&client->link.unsent, fs_join_message_layout(), &join);
    return true;
}

fs_client *fs_client_connect(const fs_client_def *def)
{
    fs_client *client = fs_alloc(sizeof *client);
    client->session.def = *def;
    client->link.socket = -1;
    fs_error error;
    if (!queue_join(client, def, &error))
        fs_session_close(&client->session, "bad_option", error.message);
    else if (!fs_link_open(&client->link, def->host, def->port, &error))
        fs_session_close(&client->session, "connect_failed", error.message);
    return client;
}

void fs_client_close(fs_client *client)
{
    if (!client)
        return;
    if (client->session.state != FS_CLIENT_CLOSED) {
        fs_message_write(&client->link.unsent, fs_leave_message_layout(), NULL);
        fs_link_flush(&client->link);
    }
    fs_link_close(&client->link);
    fs_session_free(&client->session);
    free(client);
}

static void read_what_has_come(fs_client *client)
{
    uint8_t bytes[READ_BYTES];
    size_t size = sizeof bytes;
    fs_error error;
    for (int i = 0; i < READS_PER_POLL_MAX && size == sizeof bytes; i++) {
        if (fs_link_read(&client->link, bytes, &size, &error))
            fs_session_receive(&client->session, (fs_bytes){bytes, size});
        else
            fs_session_close(&client->session, "disconnected", error.message);
    }
}

fs_client_state fs_client_poll(fs_client *client, int timeout_ms)
{
    fs_error error;
    if (client->session.state == FS_CLIENT_CLOSED)
        return FS_CLIENT_CLOSED;
    if (!fs_link_wait(&client->link, timeout_ms, &error)) {
        fs_session_close(&client->session, "connect_failed", error.message);
    } else if (client->link.is_connected) {
        fs_link_flush(&client->link);
        read_what_has_come(client);
    }
    return client->session.state;
}

int fs_client_socket(const fs_client *client)
{
    return client->link.socket;
}

bool fs_client_wants_write(const fs_client *client)
{
    return client->session.state != FS_CLIENT_CLOSED && client->link.unsent.size > 0;
}

static int32_t send_command(fs_client *client, fs_command *command)
{
    fs_error error;
    if (client->link.unsent.size > UNSENT_BYTES_MAX)
        fs_session_close(&client->session, "send_queue_full",
                         "more than 1 MiB of commands wait for the server to read them");
    if (client->session.state == FS_CLIENT_CLOSED || client->last_seq == INT32_MAX ||
        !check_fields(fs_command_layout(command->kind), &command->as, &error))
        return 0;
    command->seq = ++client->last_seq;
    fs_message_write_command(&client->link.unsent, command);
    fs_link_flush(&client->link);
    return command->seq;
}

static int32_t wrapped(int32_t angle)
{
    return (angle % FS_ANGLE_FULL + FS_ANGLE_FULL) % FS_ANGLE_FULL;
}

int32_t fs_client_move(fs_client *client, int32_t dir, int32_t speed_percent)
{
    fs_command command = fs_command_of(FS_COMMAND_MOVE, 0);
    command.as.move.dir = wrapped(dir);
    if (speed_percent != 100)
        command.as.move.speed_percent = speed_percent;
    return speed_percent < 0 ? 0 : send_command(client, &command);
}

int32_t fs_client_face(fs_client *client, int32_t facing)
{
    fs_command command = fs_command_of(FS_COMMAND_FACE, 0);
    command.as.face.facing = wrapped(facing);
    return send_command(client, &command);
}

int32_t fs_client_switch(fs_client *client, const char *form)
{
    fs_command command = fs_command_of(FS_COMMAND_SWITCH, 0);
    command.as.switch_form.form = fs_text_of(form);
    return send_command(client, &command);
}

int32_t fs_client_attack(fs_client *client, int32_t facing)
{
    fs_command command = fs_command_of(FS_COMMAND_ATTACK, 0);
    command.as.attack.facing = wrapped(facing);
    return send_command(client, &command);
}

int32_t fs_client_send(fs_client *client, const char *name, int32_t entity,
                       const fs_client_argument *arguments)
{
    fs_command_kind kind;
    if (!fs_command_kind_named(fs_text_of(name), &kind) || entity < 0)
        return 0;
    fs_command command = fs_command_of(kind, entity);
    for (const fs_client_argument *next = arguments; next && next->name; next++) {
        const fs_field *field = fs_layout_find(fs_command_layout(kind), fs_text_of(next->name));
        fs_error error;
        if (!field ||
            !(next->text ? fs_field_set_text(field, &command.as, fs_text_of(next->text), &error)
                         : fs_field_set_number(field, &command.as, next->number, &error)))
            return 0;
    }
    return send_command(client, &command);
}

int32_t fs_client_cast(fs_client *client, const char *skill, int32_t target)
{
    const fs_client_argument arguments[] = {
        {"skill", .text = skill}, {target ? "target" : NULL, .number = target}, {0}};
    return fs_client_send(client, "cast", 0, arguments);
}

int32_t fs_client_cast_at(fs_client *client, const char *skill, int32_t x, int32_t z)
{
    const fs_client_argument arguments[] = {
        {"skill", .text = skill}, {"x", .number = x}, {"z", .number = z}, {0}};
    return fs_client_send(client, "cast", 0, arguments);
}

const char *fs_client_result(const fs_client *client)
{
    return client->session.result.text;
}

int32_t fs_client_entity(const fs_client *client)
{
    return client->session.entity;
}

int32_t fs_client_tick(const fs_client *client)
{
    return client->session.tick;
}

int32_t fs_client_tick_hz(const fs_client *client)
{
    return client->session.tick_hz;
}

const char *fs_client_match(const fs_client *client)
{
    return client->session.match.text;
}

const char *fs_client_resume_token(const fs_client *client)
{
    return client->session.resume_token.text;
}

size_t fs_client_form_count(const fs_client *client)
{
    return client->session.form_count;
}

const char *fs_client_form_name(const fs_client *client, size_t index)
{
    return index < client->session.form_count ? client->session.forms[index].text : NULL;
}

uint64_t fs_client_frames_received(const fs_client *client)
{
    return client->session.frames_received;
}

uint64_t fs_client_bytes_received(const fs_client *client)
{
    return client->session.bytes_received;
}

const char *fs_client_error_code(const fs_client *client)
{
    return client->session.error_code.text;
}

const char *fs_client_error_message(const fs_client *client)
{
    return client->session.error.message;
}
