#include "speaking.h"

#include "census.h"
#include "data/encode.h"
#include "packs.h"
#include "run.h"
#include "server.h"
#include "support/jwt.h"

const char *speaking_ticket(const client *self, const char *room, fs_role role)
{
    return jwt_of("'room':'%s','role':'%s','sub':'p%d','pack':'%s','map':'%s','live':%s", room,
                  fs_role_names[role], self->number, packs_at(self->room->pack, 0)->name.text,
                  self->room->map.text, self->room->is_live ? "true" : "false");
}

fs_join_message speaking_usual_join(const client *self)
{
    const planned_room *room = self->room;
    fs_join_message join = {.protocol = FS_PROTOCOL_VERSION,
                            .room = fs_text_of(room->name),
                            .name = fs_text_of("ann"),
                            .role = (int32_t)self->role,
                            .live = FS_ABSENT,
                            .room_size = FS_ABSENT,
                            .last_tick = FS_ABSENT};
    join.heartbeat = chance(2);
    join.predict = chance(3);
    if (self->visit.is_resuming) {
        join.resume = fs_text_of(self->claim.token.text);
        join.last_tick = chance(8) ? FS_ABSENT : self->claim.last_tick;
    } else if (self->role == FS_ROLE_DIRECTOR || !plan.core.is_open || chance(4)) {
        join.ticket = fs_text_of(speaking_ticket(self, room->name, self->role));
    } else {
        join.pack = fs_text_of(packs_at(room->pack, 0)->name.text);
        join.map = fs_text_of(room->map.text);
        join.live = room->is_live;
    }
    return join;
}

void speaking_join(client *self, fs_join_message join)
{
    visit *now = &self->visit;
    size_t omitted_count = 0;
    bool omits = chance(3);
    for (fs_event_type type = 0; omits && type < FS_EVENT_COUNT; type++) {
        if (fs_event_layout(type)->is_presentation && chance(2)) {
            now->omitted |= (fs_event_set)1 << type;
            omitted_count++;
        }
    }
    size_t start = fs_frame_begin(&now->outbox);
    fs_encode_fields(&now->outbox, fs_join_message_layout(), &join, 2);
    fs_encode_string(&now->outbox, "op");
    fs_encode_string(&now->outbox, "join");
    fs_encode_string(&now->outbox, "omit");
    fs_encode_array(&now->outbox, omitted_count);
    for (fs_event_type type = 0; type < FS_EVENT_COUNT; type++)
        if (fs_event_set_has(now->omitted, type))
            fs_encode_string(&now->outbox, fs_event_layout(type)->name);
    fs_frame_end(&now->outbox, start);
}

fs_command speaking_draw_command(client *self)
{
    fs_command command;
    do
        command = random_command(&self->commands, packs_sample_world(self->room->pack));
    while (self->role != FS_ROLE_DIRECTOR && fs_command_layout(command.kind)->director_only &&
           !chance(20));
    /* A player names others too, which must change nothing. */
    if (command.entity != 0)
        command.entity = self->seen_entity;
    if (command.kind == FS_COMMAND_CAST && command.as.cast.target != FS_ABSENT && self->seen_entity)
        command.as.cast.target = self->seen_entity;
    return command;
}

static int32_t draw_tick(const client *self)
{
    int32_t tick_hz = plan.core.tick_hz;
    if (!chance(4))
        return 0;
    int32_t tick = self->visit.session.tick + between(-tick_hz, 2 * tick_hz);
    census_note(tick > self->visit.session.tick ? SAW_EARLY : SAW_LATE);
    return tick > 0 ? tick : 0;
}

/* Like a game, it stops sending when too much is unanswered. */
static void send_command(client *self, fs_command command)
{
    if (self->sent_seq - self->acked_seq >= UNACKED_MAX)
        return;
    if (self->sent_seq == self->acked_seq)
        self->visit.acked_played_ns = server_played_ns();
    command.seq = ++self->sent_seq;
    fs_buffer *frame = &self->unacked[command.seq % UNACKED_MAX];
    frame->size = 0;
    fs_message_write_command(frame, &command, draw_tick(self));
    fs_buffer_append(&self->visit.outbox, frame->data, frame->size);
}

static void make_noise(client *self)
{
    char text[2048];
    memset(text, 'x', sizeof text);
    fs_command emit = fs_command_of(FS_COMMAND_EMIT, 0);
    emit.as.emit.name = fs_text_of("noise");
    emit.as.emit.text = (fs_text){text, sizeof text};
    for (int32_t left = between(1, UNACKED_MAX); left > 0; left--)
        send_command(self, emit);
}

void speaking_play(client *self)
{
    bool directs = self->role == FS_ROLE_DIRECTOR;
    if (directs && self->room->may_end && chance(25))
        send_command(self, fs_command_of(FS_COMMAND_END_MATCH, 0));
    else if (directs && self->room->is_noisy && self->visit.is_joined && chance(20))
        make_noise(self);
    else
        send_command(self, speaking_draw_command(self));
}

void speaking_ping(client *self)
{
    fs_message_write(&self->visit.outbox, fs_ping_message_layout(),
                     &(fs_ping_message){.id = between(0, 1000)});
}

void speaking_watch(client *self)
{
    enum { MAP_EDGE_MM = 20000 };
    receipt *kept = self->visit.receipt;
    if (!kept || kept->watch_count == WATCHES_MAX)
        return;
    watched next = {.next_seq = self->sent_seq + 1, .from_tick = INT32_MAX, .last_tick = INT32_MAX};
    next.entity = chance(2) ? self->seen_entity : 0;
    next.place.x = between(-MAP_EDGE_MM, MAP_EDGE_MM);
    next.place.z = between(-MAP_EDGE_MM, MAP_EDGE_MM);
    kept->watches[kept->watch_count - 1].last_tick = self->visit.session.tick;
    kept->watches[kept->watch_count++] = next;
    fs_message_write(&self->visit.outbox, fs_watch_message_layout(),
                     &(fs_watch_message){.entity = next.entity ? next.entity : FS_ABSENT,
                                         .x = next.place.x,
                                         .z = next.place.z});
}

void speaking_leave(client *self)
{
    fs_message_write(&self->visit.outbox, fs_leave_message_layout(), &(fs_leave_message){0});
}

void speaking_flush(client *self)
{
    visit *now = &self->visit;
    fs_buffer *bytes = &now->outbox;
    if (now->uses_websocket) {
        fs_client_websocket_send(&now->websocket, &now->outbox);
        bytes = &now->websocket.outgoing;
    }
    lane_write(&now->wire->up, fs_buffer_bytes(bytes));
    bytes->size = 0;
}
