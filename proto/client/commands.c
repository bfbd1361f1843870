#include "client/commands.h"

#include "base/numbers.h"

enum { SEQ_BYTES = 4, UNACKED_BYTES_MAX = 4 * 1024 * 1024 };

/* What waits for a resume is sent all at once, and must fit in the server's queue of commands and
 * in the burst that it allows a player. */
enum { UNACKED_WHILE_RESUMING_MAX = 128, UNACKED_OF_PLAYER_MAX = 400 };

bool fs_check_outgoing(const fs_layout *layout, void *message, fs_error *error)
{
    for (size_t i = 0; i < layout->field_count; i++) {
        const fs_field *field = &layout->fields[i];
        if (!fs_field_is_given(field, message))
            continue;
        if (fs_field_is_text(field)
                ? !fs_field_set_text(field, message, fs_field_text(field, message), error)
                : !fs_field_set_number(field, message, fs_field_number(field, message), error))
            return fs_fail_in(error, "%s: ", field->name);
    }
    return fs_layout_check_given(layout, message, error);
}

/* Skips the kept commands up to `seq`, and gives the frame of the next. Empty at the end. */
static fs_bytes take_above(fs_bytes *kept, int32_t seq, size_t *skipped)
{
    for (; kept->size > 0; ++*skipped) {
        const uint8_t *frame = kept->data + SEQ_BYTES;
        size_t size = FS_FRAME_PREFIX_BYTES + fs_get_big_endian(frame, FS_FRAME_PREFIX_BYTES);
        bool is_above = (int32_t)fs_get_big_endian(kept->data, SEQ_BYTES) > seq;
        fs_bytes_skip(kept, SEQ_BYTES + size);
        if (is_above)
            return (fs_bytes){frame, size};
    }
    return (fs_bytes){0};
}

void fs_commands_acknowledge(fs_client *client, int32_t seq)
{
    fs_bytes kept = fs_buffer_bytes(&client->unacked);
    size_t count = 0;
    fs_bytes next = take_above(&kept, seq, &count);
    size_t left = kept.size + (next.size ? SEQ_BYTES + next.size : 0);
    fs_buffer_drop_front(&client->unacked, client->unacked.size - left);
    client->unacked_count -= count;
}

void fs_commands_resend(fs_client *client, int32_t seq)
{
    fs_bytes kept = fs_buffer_bytes(&client->unacked);
    size_t skipped = 0;
    for (fs_bytes frame; (frame = take_above(&kept, seq, &skipped)).size > 0;)
        fs_client_write(client, frame);
}

/* Until the welcome there is no clock, and a director has no reason to wait. */
static bool times_commands(const fs_client *client)
{
    return client->clocks.tick_hz > 0 && client->session.entity != 0;
}

/* Commands are then only kept, and the welcome has them sent. */
static bool holds_commands(const fs_client *client)
{
    return client->is_resuming && !client->session.is_welcomed;
}

static bool may_send(const fs_client *client)
{
    if (client->session.state == FS_CLIENT_CLOSED || client->last_seq == INT32_MAX)
        return false;
    /* Only the welcome tells where the count of another client's commands has got to. */
    if (client->def.resume && !client->session.tick_hz)
        return false;
    if (client->session.entity != 0 && client->unacked_count >= UNACKED_OF_PLAYER_MAX)
        return false;
    return client->unacked.size < UNACKED_BYTES_MAX &&
           (!holds_commands(client) || client->unacked_count < UNACKED_WHILE_RESUMING_MAX);
}

static void predict(fs_client *client, const fs_command *command, fs_bytes frame)
{
    int32_t id = command->kind == FS_COMMAND_CAST ? fs_given_or(command->as.cast.target, 0) : 0;
    const fs_member *target = fs_mirror_find(&client->mirror, id);
    fs_point place = {0};
    if (target)
        place =
            fs_course_at(&target->course, client->clocks.command_tick - 1, client->clocks.tick_hz);
    fs_bytes_skip(&frame, FS_FRAME_PREFIX_BYTES);
    fs_predictor_advance(client->predictor, client->clocks.command_tick);
    fs_predictor_send(client->predictor, frame.data, (int32_t)frame.size, place.x, place.z,
                      target ? target->told.team : 0);
}

static int32_t send_command(fs_client *client, fs_command *command)
{
    fs_error error;
    if (!may_send(client) ||
        !fs_check_outgoing(fs_command_layout(command->kind), &command->as, &error))
        return 0;
    command->seq = ++client->last_seq;
    bool is_timed = times_commands(client);
    if (is_timed) {
        fs_client_read_clock(client);
        fs_own_note_command(client, command);
    }
    fs_buffer_clear(&client->scratch);
    fs_message_write_command(&client->scratch, command, is_timed ? client->clocks.command_tick : 0);
    fs_bytes frame = fs_buffer_bytes(&client->scratch);
    if (client->predictor)
        predict(client, command, frame);
    if (!client->is_lean) {
        fs_put_big_endian(fs_buffer_extend(&client->unacked, SEQ_BYTES), SEQ_BYTES,
                          (uint64_t)command->seq);
        fs_buffer_append(&client->unacked, frame.data, frame.size);
        client->unacked_count++;
    }
    if (!holds_commands(client))
        fs_client_write(client, frame);
    return command->seq;
}

/* The view is that of the last poll, which is what the player was shown. */
static int32_t send_for_game(fs_client *client, fs_command *command)
{
    if (command->kind == FS_COMMAND_ATTACK && command->as.attack.seen_tick == FS_ABSENT &&
        times_commands(client))
        command->as.attack.seen_tick = fs_floor_count(client->view_ticks);
    int32_t seq = send_command(client, command);
    if (seq && command->kind == FS_COMMAND_MOVE)
        client->is_steering = false;
    return seq;
}

static int32_t wrapped(int32_t angle)
{
    return (angle % FS_ANGLE_FULL + FS_ANGLE_FULL) % FS_ANGLE_FULL;
}

/* Only the last direction of a tick matters, or of the time that it takes to resume. */
void fs_commands_send_steering(fs_client *client)
{
    if (!client->is_steering || client->is_steering_sent || client->is_resuming)
        return;
    fs_client_read_clock(client);
    if (client->steered_seq != 0 && client->steered_tick == client->clocks.command_tick)
        return;
    fs_command command = fs_command_of(FS_COMMAND_MOVE, 0);
    if (client->steered_percent > 0)
        command.as.move.dir = client->steered_dir;
    if (client->steered_percent < 100)
        command.as.move.speed_percent = client->steered_percent;
    int32_t seq = send_command(client, &command);
    if (seq == 0)
        return;
    client->is_steering_sent = true;
    client->steered_seq = seq;
    client->steered_tick = client->clocks.command_tick;
}

void fs_client_steer(fs_client *client, int32_t dir, int32_t speed_percent)
{
    int32_t percent = fs_clamp(speed_percent, 0, 100);
    dir = percent > 0 ? wrapped(dir) : 0;
    if (!client->is_steering || dir != client->steered_dir || percent != client->steered_percent)
        client->is_steering_sent = percent == 0 && client->last_seq == 0;
    client->is_steering = true;
    client->steered_dir = dir;
    client->steered_percent = percent;
    fs_commands_send_steering(client);
}

void fs_commands_steer_again(fs_client *client)
{
    if (client->steered_percent > 0)
        client->is_steering_sent = false;
    fs_commands_send_steering(client);
}

void fs_commands_withdraw(fs_client *client, int32_t seq)
{
    if (client->predictor)
        fs_predictor_withdraw(client->predictor, seq);
    if (seq == client->steered_seq)
        client->is_steering_sent = false;
}

bool fs_client_pressed(fs_client *client, int32_t key, bool is_down)
{
    for (size_t i = 0; i < client->held_key_count; i++) {
        if (client->held_keys[i] != key)
            continue;
        if (!is_down)
            client->held_keys[i] = client->held_keys[--client->held_key_count];
        return false;
    }
    if (!is_down || client->held_key_count == FS_CLIENT_HELD_KEYS_MAX)
        return false;
    client->held_keys[client->held_key_count++] = key;
    return true;
}

int32_t fs_client_move(fs_client *client, int32_t dir, int32_t speed_percent)
{
    fs_command command = fs_command_of(FS_COMMAND_MOVE, 0);
    command.as.move.dir = wrapped(dir);
    if (speed_percent != 100)
        command.as.move.speed_percent = speed_percent;
    return speed_percent < 0 ? 0 : send_for_game(client, &command);
}

int32_t fs_client_face(fs_client *client, int32_t facing)
{
    fs_command command = fs_command_of(FS_COMMAND_FACE, 0);
    command.as.face.facing = wrapped(facing);
    return send_for_game(client, &command);
}

int32_t fs_client_switch(fs_client *client, const char *form)
{
    fs_command command = fs_command_of(FS_COMMAND_SWITCH, 0);
    command.as.switch_form.form = fs_text_of(form);
    return send_for_game(client, &command);
}

int32_t fs_client_attack(fs_client *client, int32_t facing)
{
    fs_command command = fs_command_of(FS_COMMAND_ATTACK, 0);
    command.as.attack.facing = wrapped(facing);
    return send_for_game(client, &command);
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
    return send_for_game(client, &command);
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
