#include "client.h"

#include "census.h"
#include "excuses.h"
#include "hearing.h"
#include "mischief.h"
#include "run.h"
#include "server.h"
#include "speaking.h"

/* A second for an early command, half for a send tick, and the rest for the network. */
#define ANSWER_NS_MAX (4 * SECONDS)

void client_begin(client *self, int number)
{
    *self = (client){.number = number};
    self->room = &plan.rooms[roll(plan.room_count)];
    self->role = chance(6) ? FS_ROLE_DIRECTOR : chance(6) ? FS_ROLE_SPECTATOR : FS_ROLE_PLAYER;
    self->is_rude = self->role != FS_ROLE_DIRECTOR && between(1, 100) <= plan.rude_percent;
    self->command_gap_ms = PICK(100, 400, 400, 2000);
    self->patience_ns = (uint64_t)PICK(5, 5, 30) * SECONDS;
    self->next_act_ns = run.now_ns + ms_between(0, 2000);
    self->leave_ns = self->next_act_ns + ms_between(0, PICK(500, 20000, 100000, 100000));
    self->commands = command_source_of(roll(UINT32_MAX));
    if (!self->room->may_remove)
        self->commands.weights[FS_COMMAND_DESPAWN] = 0;
}

static void end_visit(client *self)
{
    if (self->visit.wire)
        wire_hang_up(self->visit.wire);
    fs_session_free(&self->visit.session);
    fs_client_websocket_free(&self->visit.websocket);
    fs_buffer_free(&self->visit.outbox);
    self->visit = (visit){0};
}

void client_end(client *self)
{
    end_visit(self);
    for (size_t i = 0; i < UNACKED_MAX; i++)
        fs_buffer_free(&self->unacked[i]);
}

static void make_way(client *self)
{
    client_end(self);
    client_begin(self, self->number + CLIENTS_MAX);
}

static void come_back_later(client *self)
{
    self->has_stray_join |= !self->visit.receipt && self->visit.wire->closed_ns == NEVER;
    end_visit(self);
    self->next_act_ns = run.now_ns + ms_between(0, PICK(50, 1000, 1000, 8000));
}

static void begin_visit(client *self)
{
    visit *now = &self->visit;
    now->wire = wires_connect(self->number);
    now->heard_ns = run.now_ns;
    now->heard_played_ns = now->acked_played_ns = server_played_ns();
    /* A game that has lost its token joins afresh. */
    if (chance(10))
        self->claim = (claim){0};
    /* Asking for old ticks again finds the edge of what the room has kept. */
    if (self->claim.last_tick > 0 && chance(4))
        self->claim.last_tick = between(0, self->claim.last_tick);
    now->is_resuming = self->claim.token.text[0] != '\0';
    now->uses_websocket = chance(2);
    if (now->uses_websocket)
        fs_client_websocket_start(&now->websocket, "localhost", 7777, "/");
    if (!now->is_resuming)
        self->sent_seq = self->acked_seq = 0;
    narrate("client %d, a %s%s, %s %s over %s", self->number, self->is_rude ? "rude " : "",
            fs_role_names[self->role], now->is_resuming ? "resumes in" : "joins", self->room->name,
            now->uses_websocket ? "WebSocket" : "TCP");
    hearing_begin(self);
    if (self->is_rude && chance(2))
        mischief_at_the_door(self);
    else
        speaking_join(self, speaking_usual_join(self));
}

static void check_that_it_is_served(const client *self)
{
    const visit *now = &self->visit;
    bool awaits_result = now->played && now->played->has_ended;
    if (now->has_misbehaved || now->wire->is_troubled || now->wire->closed_ns != NEVER ||
        awaits_result || (!now->played && self->room->may_end))
        return;
    REQUIRE(server_played_ns() - now->heard_played_ns < ANSWER_NS_MAX,
            "client %d has heard nothing for 4 s", self->number);
    REQUIRE(self->acked_seq >= self->sent_seq ||
                server_played_ns() - now->acked_played_ns < ANSWER_NS_MAX,
            "client %d has had no answer to command %d for 4 s", self->number, self->acked_seq + 1);
}

static void act(client *self)
{
    self->next_act_ns = run.now_ns + ms_between(0, self->command_gap_ms);
    if (self->is_rude && chance(12))
        mischief_in_the_room(self);
    else if (chance(20))
        speaking_ping(self);
    else if (chance(self->role == FS_ROLE_SPECTATOR ? 8 : 100))
        speaking_watch(self);
    /* What follows a join is read after it, but a resume must first learn where to count from. */
    else if (self->visit.receipt || (!self->visit.is_resuming && !self->visit.has_misbehaved))
        speaking_play(self);
}

static void meet_the_end(client *self)
{
    const char *code = self->visit.session.error_code.text;
    narrate("client %d finds its connection closed %s", self->number, code);
    excuses_check(self, code);
    if (excuses_allow_resume(code))
        come_back_later(self);
    else
        make_way(self);
}

void client_step(client *self)
{
    visit *now = &self->visit;
    if (!now->wire && run.now_ns < self->next_act_ns)
        return;
    if (!now->wire)
        begin_visit(self);
    if (!hearing_read(self)) {
        meet_the_end(self);
        return;
    }
    check_that_it_is_served(self);
    if (run.now_ns - now->heard_ns > self->patience_ns) {
        narrate("client %d gives its connection up", self->number);
        come_back_later(self);
        return;
    }
    if (run.now_ns >= self->next_act_ns)
        act(self);
    bool leaves = run.now_ns >= self->leave_ns;
    if (leaves && chance(2))
        speaking_leave(self);
    speaking_flush(self);
    if (leaves) {
        narrate("client %d goes", self->number);
        make_way(self);
    }
}
