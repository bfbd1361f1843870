#include "hearing.h"

#include "census.h"
#include "run.h"
#include "server.h"

static void check_resume(const client *self, const fs_welcome_message *welcome)
{
    const claim *held = &self->claim;
    const take *played = self->visit.played;
    REQUIRE(welcome->entity == held->entity && played->match == held->played->match,
            "client %d has resumed somebody else", self->number);
    REQUIRE(welcome->has_snapshot || (played == held->played && held->last_tick != FS_ABSENT),
            "client %d needs a snapshot, but gets none", self->number);
    REQUIRE(welcome->has_snapshot || welcome->view_radius_mm == 0,
            "client %d resumes in a zone with no snapshot", self->number);
    census_note(played != held->played  ? SAW_RESUME_AFTER_CRASH
                : welcome->has_snapshot ? SAW_RESUME_SNAPSHOT
                                        : SAW_CATCH_UP);
}

static void send_again(client *self, int32_t received_seq)
{
    if (self->is_rude || self->visit.played != self->claim.played) {
        self->sent_seq = self->acked_seq = received_seq;
        return;
    }
    REQUIRE(received_seq >= self->acked_seq && received_seq <= self->sent_seq,
            "client %d is told to go on from command %d, which is not from %d to %d", self->number,
            received_seq, self->acked_seq, self->sent_seq);
    /* Sending too many must do no harm. */
    for (int32_t seq = between(self->acked_seq, received_seq) + 1; seq <= self->sent_seq; seq++) {
        const fs_buffer *frame = &self->unacked[seq % UNACKED_MAX];
        fs_buffer_append(&self->visit.outbox, frame->data, frame->size);
        census_note(SAW_RESENT);
    }
}

static void open_receipt(client *self, const fs_welcome_message *welcome)
{
    visit *now = &self->visit;
    now->session.tick = welcome->has_snapshot ? welcome->tick : self->claim.last_tick;
    now->receipt = fs_alloc(sizeof *now->receipt);
    *now->receipt =
        (receipt){.client_number = self->number,
                  .is_rude = self->is_rude,
                  .role = self->role,
                  .entity = welcome->entity,
                  .omitted = now->omitted,
                  .after_tick = now->session.tick,
                  .last_tick = now->session.tick,
                  .view_radius_mm = self->role == FS_ROLE_DIRECTOR ? 0 : welcome->view_radius_mm,
                  .watches = {{.last_tick = INT32_MAX}},
                  .watch_count = 1,
                  .next = now->played->receipts};
    now->played->receipts = now->receipt;
}

static void on_welcome(void *user)
{
    client *self = user;
    visit *now = &self->visit;
    const fs_welcome_message *welcome = &now->session.welcome;
    narrate("client %d is welcomed to %s as entity %d, at tick %d", self->number,
            now->session.match.text, welcome->entity, welcome->tick);
    REQUIRE(!now->must_be_refused && !now->receipt, "client %d should not be welcome",
            self->number);
    REQUIRE((welcome->entity != 0) == (self->role == FS_ROLE_PLAYER),
            "client %d is a %s with entity %d", self->number, fs_role_names[self->role],
            welcome->entity);
    now->played = disk_find_take(now->session.match.text, now->wire->life);
    REQUIRE(now->played, "client %d is in a match that has no records", self->number);
    if (now->is_resuming) {
        check_resume(self, welcome);
        send_again(self, welcome->seq);
    }
    open_receipt(self, welcome);
    now->acked_played_ns = server_played_ns();
    self->claim = (claim){.token = now->session.resume_token,
                          .entity = welcome->entity,
                          .played = now->played,
                          .welcomed_on = now->wire,
                          .welcome_tick = welcome->tick,
                          .last_tick = FS_ABSENT};
    static const sight by_role[] = {SAW_PLAYER, SAW_SPECTATOR, SAW_DIRECTOR};
    census_note(by_role[self->role]);
    if (now->uses_websocket)
        census_note(SAW_WEBSOCKET);
}

static receipt *receipt_of(const client *self)
{
    REQUIRE(self->visit.receipt, "client %d is told of a room before its welcome", self->number);
    return self->visit.receipt;
}

/* These never reach the world, so no replay has them. */
static bool is_refusal_by_server(const client *self, const fs_client_event *event)
{
    if (!fs_view_is(event, "rejected") || event->entity != self->claim.entity)
        return false;
    if (strcmp(fs_client_event_text(event, "reason"), "rate_limited") != 0)
        return self->role == FS_ROLE_SPECTATOR;
    REQUIRE(self->is_rude, "client %d is held to the rate, though it kept within it", self->number);
    census_note(SAW_LIMITED);
    return true;
}

static void on_event(void *user, const fs_client_event *event)
{
    client *self = user;
    if (!is_refusal_by_server(self, event))
        heard_list_add(&receipt_of(self)->events, event);
    if (event->entity != 0 && chance(4))
        self->seen_entity = event->entity;
}

static void on_row(void *user, const fs_client_event *row)
{
    heard_list_add(&receipt_of(user)->rows, row);
}

static void on_joined(void *user)
{
    client *self = user;
    self->visit.is_joined = true;
    receipt_of(self)->has_snapshot = self->visit.session.welcome.has_snapshot;
}

/* From then, the `watch` has a quarter of a second to take effect. */
static void note_watch_read(const client *self, int32_t acked_seq)
{
    receipt *kept = receipt_of(self);
    watched *last = &kept->watches[kept->watch_count - 1];
    const fs_session *session = &self->visit.session;
    if (last->from_tick == INT32_MAX && acked_seq >= last->next_seq)
        last->from_tick = session->tick + session->tick_hz / 4;
}

static void on_ack(void *user, int32_t seq)
{
    client *self = user;
    REQUIRE(self->is_rude || (seq >= self->acked_seq && seq <= self->sent_seq),
            "client %d is told that command %d has applied, which is not from %d to %d",
            self->number, seq, self->acked_seq, self->sent_seq);
    receipt_of(self)->acked_seq = seq;
    note_watch_read(self, seq);
    if (seq > self->acked_seq && seq <= self->sent_seq) {
        self->acked_seq = seq;
        self->visit.acked_played_ns = server_played_ns();
    }
}

static void on_own_state(void *user, fs_bytes state)
{
    client *self = user;
    receipt *kept = receipt_of(self);
    if (kept->own_state.size > 0 && !chance(16))
        return;
    kept->own_state.size = 0;
    fs_buffer_append(&kept->own_state, state.data, state.size);
    kept->own_state_tick = self->visit.session.tick;
}

static void on_ping(void *user, int32_t id)
{
    client *self = user;
    fs_message_write(&self->visit.outbox, fs_pong_message_layout(), &(fs_pong_message){.id = id});
}

void hearing_begin(client *self)
{
    fs_session *session = &self->visit.session;
    session->def =
        (fs_client_def){.on_event = on_event, .on_row = on_row, .on_ack = on_ack, .user = self};
    session->hooks = (fs_session_hooks){.on_welcome = on_welcome,
                                        .on_joined = on_joined,
                                        .on_ping = on_ping,
                                        .on_own_state = on_own_state};
}

static void note_progress(client *self)
{
    visit *now = &self->visit;
    if (!now->receipt || (now->session.welcome.has_snapshot && !now->is_joined))
        return;
    int32_t tick = now->session.tick;
    REQUIRE(tick >= now->receipt->last_tick, "client %d got tick %d after tick %d", self->number,
            tick, now->receipt->last_tick);
    REQUIRE(tick < now->played->committed_ticks + now->session.tick_hz,
            "client %d has tick %d, a second past the last commit", self->number, tick);
    self->claim.last_tick = now->receipt->last_tick = tick;
}

/* A result comes only once the match is safe, and after every one of its ticks. */
static void note_result(const client *self)
{
    const visit *now = &self->visit;
    REQUIRE(now->is_joined && now->played->match->has_end && !now->played->match->has_gap,
            "client %d has a result that is not whole on disk", self->number);
    now->receipt->last_tick = now->played->ticks - 1;
    census_note(SAW_RESULT);
}

bool hearing_read(client *self)
{
    visit *now = &self->visit;
    lane *down = &now->wire->down;
    for (fs_bytes piece = lane_read(down); piece.size > 0; piece = lane_read(down)) {
        now->heard_ns = run.now_ns;
        now->heard_played_ns = server_played_ns();
        if (now->uses_websocket) {
            now->websocket.frames.size = 0;
            fs_client_websocket_receive(&now->websocket, piece);
            piece = fs_buffer_bytes(&now->websocket.frames);
        }
        if (piece.size > 0)
            fs_session_receive(&now->session, piece);
        note_progress(self);
    }
    if (strcmp(now->session.error_code.text, "ended") == 0)
        note_result(self);
    return now->session.state != FS_CLIENT_CLOSED && !now->websocket.has_ended &&
           !lane_is_at_end(down);
}
