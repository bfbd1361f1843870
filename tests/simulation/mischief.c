#include "mischief.h"

#include "census.h"
#include "data/encode.h"
#include "run.h"
#include "speaking.h"
#include "support/jwt.h"

typedef void prank(client *self);

static void write_raw(client *self, const void *bytes, size_t size)
{
    speaking_flush(self);
    lane_write(&self->visit.wire->up, (fs_bytes){bytes, size});
}

static void send_rubbish(client *self)
{
    uint8_t bytes[300];
    size_t size = (size_t)between(1, sizeof bytes);
    roll_bytes(bytes, size);
    write_raw(self, bytes, size);
    census_note(SAW_RUBBISH);
}

static void send_framed_rubbish(client *self)
{
    fs_buffer *out = &self->visit.outbox;
    size_t start = fs_frame_begin(out);
    size_t size = roll(40);
    roll_bytes(fs_buffer_extend(out, size), size);
    fs_frame_end(out, start);
    census_note(SAW_RUBBISH);
}

static void send_damaged_command(client *self)
{
    fs_buffer *out = &self->visit.outbox;
    size_t payload_at = out->size + FS_FRAME_PREFIX_BYTES;
    fs_command command = speaking_draw_command(self);
    fs_message_write_command(out, &command, 0);
    roll_bytes(out->data + payload_at + roll(out->size - payload_at), 1);
}

static void send_unknown_op(client *self)
{
    fs_message_write(&self->visit.outbox, &(fs_layout){.name = "dance"}, "");
}

static void send_deep_frame(client *self)
{
    fs_buffer *out = &self->visit.outbox;
    size_t start = fs_frame_begin(out);
    for (int32_t depth = PICK(6, 40, 4000); depth > 0; depth--)
        fs_encode_array(out, 1);
    fs_encode_nil(out);
    fs_frame_end(out, start);
}

static void send_text_message(client *self)
{
    static const uint8_t masked_text[] = {0x81, 0x82, 0, 0, 0, 0, 'h', 'i'};
    write_raw(self, masked_text, sizeof masked_text);
}

static void flood(client *self)
{
    fs_command command = speaking_draw_command(self);
    command.seq = 0;
    int32_t tick = chance(2) ? 0 : INT32_MAX;
    for (int32_t left = PICK(50, 700, 1150, 8000); left > 0; left--)
        fs_message_write_command(&self->visit.outbox, &command, tick);
    census_note(SAW_FLOOD);
}

static void flood_with_pings(client *self)
{
    int32_t too_many = 25 * plan.core.limits.commands_per_s;
    for (int32_t left = PICK(50, 1150, too_many); left > 0; left--)
        speaking_ping(self);
    census_note(SAW_FLOOD);
}

static void join_again(client *self)
{
    fs_join_message join = speaking_usual_join(self);
    fs_message_write(&self->visit.outbox, fs_join_message_layout(), &join);
}

static void stop_reading(client *self)
{
    self->visit.wire->down.stalled_until_ns = run.now_ns + ms_between(1000, 25000);
    if (chance(2))
        flood_with_pings(self);
}

void mischief_in_the_room(client *self)
{
    static prank *const pranks[] = {
        send_rubbish,    send_framed_rubbish, send_damaged_command, send_damaged_command,
        send_unknown_op, send_deep_frame,     send_text_message,    flood,
        flood,           flood_with_pings,    join_again,           stop_reading};
    if (self->visit.must_be_refused)
        return;
    size_t which = roll(FS_COUNT(pranks));
    narrate("client %d plays prank %zu", self->number, which);
    self->visit.has_misbehaved = true;
    pranks[which](self);
}

static void say_nothing(client *self)
{
    self->patience_ns = 30 * SECONDS;
    self->next_act_ns = NEVER;
}

static void ask_for_a_page(client *self)
{
    static const char request[] = "GET /rooms HTTP/1.1\r\nHost: localhost\r\n\r\n";
    write_raw(self, request, sizeof request - 1);
}

static fs_join_message new_join(const client *self)
{
    fs_join_message join = speaking_usual_join(self);
    join.resume = join.pack = join.map = (fs_text){0};
    join.ticket = fs_text_of(speaking_ticket(self, self->room->name, self->role));
    return join;
}

static void speak_another_protocol(client *self)
{
    fs_join_message join = new_join(self);
    join.protocol++;
    speaking_join(self, join);
}

static void pose_as_director(client *self)
{
    fs_join_message join = new_join(self);
    join.role = FS_ROLE_DIRECTOR;
    if (chance(2))
        join.ticket = (fs_text){0};
    speaking_join(self, join);
}

static void show_wrong_ticket(client *self)
{
    static const char header[] = "{'alg':'HS256','typ':'JWT'}";
    fs_join_message join = new_join(self);
    join.room = fs_text_of("r1");
    join.role = FS_ROLE_PLAYER;
    uint32_t which = roll(3);
    join.ticket = fs_text_of(
        which == 0   ? speaking_ticket(self, "elsewhere", FS_ROLE_PLAYER)
        : which == 1 ? jwt_with(header, "{'room':'r1','role':'player','exp':1000}", JWT_SECRET)
                     : jwt_with(header, "{'room':'r1','role':'player','exp':4102444800}", "guess"));
    speaking_join(self, join);
}

static void ask_for_what_is_not_there(client *self)
{
    fs_join_message join = new_join(self);
    join.role = FS_ROLE_PLAYER;
    if (chance(2))
        join.room = fs_text_of("elsewhere");
    join.ticket = fs_text_of(jwt_of("'room':'%.*s','role':'player','%s':'nonesuch'",
                                    FS_TEXT_ARGS(join.room), chance(2) ? "pack" : "map"));
    speaking_join(self, join);
}

static void show_wrong_token(client *self)
{
    fs_join_message join = new_join(self);
    fs_label token = self->visit.is_resuming ? self->claim.token : fs_label_of(fs_text_of("1.00"));
    char *last = &token.text[strlen(token.text) - 1];
    *last = *last == '0' ? '1' : '0';
    join.role = FS_ROLE_PLAYER;
    join.ticket = (fs_text){0};
    join.resume = fs_text_of(token.text);
    speaking_join(self, join);
}

void mischief_at_the_door(client *self)
{
    static prank *const pranks[] = {say_nothing,
                                    send_rubbish,
                                    send_damaged_command,
                                    ask_for_a_page,
                                    speak_another_protocol,
                                    pose_as_director,
                                    show_wrong_ticket,
                                    ask_for_what_is_not_there,
                                    ask_for_what_is_not_there,
                                    show_wrong_token};
    size_t which = roll(FS_COUNT(pranks));
    narrate("client %d plays prank %zu at the door", self->number, which);
    self->visit.has_misbehaved = self->visit.must_be_refused = true;
    pranks[which](self);
}
