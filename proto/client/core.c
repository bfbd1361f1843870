#include "client/core.h"

#include <float.h>
#include <stdlib.h>

#include "client/commands.h"
#include "client/joining.h"

enum { UNSENT_BYTES_MAX = 1024 * 1024, SILENCE_S_MAX = 5, FIRST_WELCOME_WAIT_S = 15 };

/* How long a client with no entity to lose keeps trying, unless the welcome says. */
enum { REJOIN_WAIT_S = 30 };

static const double first_backoff_s = 0.1;
static const double backoff_s_max = 2;

void fs_client_read_clock(fs_client *client)
{
    fs_clocks_advance(&client->clocks, client->transport.now_s(client->transport.context),
                      client->session.is_welcomed ? client->session.tick : 0);
}

void fs_client_write(fs_client *client, fs_bytes frames)
{
    if (client->has_connection &&
        client->transport.send(client->transport.context, frames) > UNSENT_BYTES_MAX)
        fs_session_close(&client->session, "send_queue_full",
                         "more than 1 MiB of commands wait for the server to read them");
}

static void write_message(fs_client *client, const fs_layout *layout, const void *message)
{
    fs_buffer_clear(&client->scratch);
    fs_message_write(&client->scratch, layout, message);
    fs_client_write(client, fs_buffer_bytes(&client->scratch));
}

fs_predictor *fs_client_prediction(fs_client *client)
{
    if (!client->predictor)
        return NULL;
    fs_predictor_advance(client->predictor, client->clocks.command_tick);
    return fs_predictor_number(client->predictor, FS_PREDICTED_IS_READY) == 1 ? client->predictor
                                                                              : NULL;
}

static void drop_predictor(fs_client *client)
{
    if (!client->predictor)
        return;
    client->past_corrections += fs_predictor_number(client->predictor, FS_PREDICTED_CORRECTIONS);
    fs_predictor_destroy(client->predictor);
    client->predictor = NULL;
}

static void choose_predictor(fs_client *client, const fs_welcome_message *welcome)
{
    bool predicts = welcome->predicts && welcome->entity != 0 && !client->def.no_prediction &&
                    welcome->rules_version <= fs_predictor_rules_version();
    if (!predicts)
        drop_predictor(client);
    else if (!client->predictor)
        client->predictor = fs_predictor_create();
}

/* The server has restarted, and all that was counted in its old ticks means nothing now. */
static void forget_epoch(fs_client *client)
{
    fs_commands_acknowledge(client, client->last_seq);
    drop_predictor(client);
    client->has_ticks_of_epoch = false;
}

static void on_welcome(void *user)
{
    fs_client *client = user;
    const fs_welcome_message *welcome = &client->session.welcome;
    if (welcome->seq > client->last_seq)
        client->last_seq = welcome->seq;
    if (client->is_lean)
        return;
    bool has_restarted = client->clocks.tick_hz > 0 && welcome->epoch != client->epoch;
    client->epoch = welcome->epoch;
    if (has_restarted)
        forget_epoch(client);
    /* Ticks may be lower then, and for a spectator that has come back to another match. */
    if (has_restarted || welcome->entity == 0)
        client->clocks.command_tick = client->session.tick = welcome->tick;
    fs_clocks_start(&client->clocks, welcome->tick, welcome->tick_hz, welcome->interpolation_ticks,
                    client->join_sent_s);
    client->mirror.history_ticks =
        fs_floor_count((double)welcome->tick_hz + welcome->interpolation_ticks);
    choose_predictor(client, welcome);
    if (client->is_resuming)
        fs_commands_resend(client, welcome->seq);
}

static void on_rules(void *user, fs_bytes rules)
{
    fs_pack_view_load(&((fs_client *)user)->rules, rules);
}

static void on_snapshot_start(void *user)
{
    fs_client *client = user;
    if (client->has_joined && client->def.on_reset)
        client->def.on_reset(client->def.user);
    fs_mirror_free(&client->mirror);
    fs_own_free(&client->own);
}

static void on_joined(void *user)
{
    fs_client *client = user;
    bool was_resuming = client->is_resuming;
    client->has_joined = client->has_ticks_of_epoch = true;
    client->is_resuming = false;
    if (was_resuming || client->def.resume)
        fs_commands_steer_again(client);
}

static void on_ping(void *user, int32_t id)
{
    write_message(user, fs_pong_message_layout(),
                  &(fs_pong_message){.id = id, .tick = FS_ABSENT, .elapsed_us = FS_ABSENT});
}

static void on_pong(void *user, const fs_pong_message *pong)
{
    fs_client *client = user;
    if (pong->tick != FS_ABSENT)
        fs_clocks_pong(&client->clocks, pong->id, pong->tick, fs_given_or(pong->elapsed_us, 0));
}

static void on_draining(void *user, int32_t seconds)
{
    fs_client *client = user;
    client->is_draining = true;
    client->drained_s = client->transport.now_s(client->transport.context) + seconds;
}

static void on_prediction_rules(void *user, fs_bytes rules)
{
    fs_client *client = user;
    if (client->predictor)
        fs_predictor_load_rules(client->predictor, rules.data, (int32_t)rules.size);
}

static void on_own_state(void *user, fs_bytes state)
{
    fs_client *client = user;
    if (!client->predictor)
        return;
    /* It can tell that it was wrong only if it has got as far as the state. */
    fs_predictor_advance(client->predictor, client->clocks.command_tick);
    fs_predictor_confirm(client->predictor, state.data, (int32_t)state.size);
}

static void on_ack(void *user, int32_t seq)
{
    fs_client *client = user;
    fs_commands_acknowledge(client, seq);
    if (seq >= client->own.switch_seq)
        client->own.switch_seq = 0;
    if (client->def.on_ack)
        client->def.on_ack(client->def.user, seq);
}

/* Whether it is of the client's own entity. With no welcome there is no clock to draw by. */
static bool take_in(fs_client *client, const fs_client_event *event)
{
    if (client->clocks.tick_hz == 0)
        return false;
    fs_mirror_update(&client->mirror, event);
    if (event->entity == 0 || event->entity != client->session.entity)
        return false;
    fs_own_update(client, event);
    return true;
}

static void on_event(void *user, const fs_client_event *event)
{
    fs_client *client = user;
    bool is_own = take_in(client, event);
    if (is_own && fs_view_is(event, "revived"))
        fs_commands_steer_again(client);
    if (is_own && fs_view_is_rate_limited(event))
        fs_commands_withdraw(client, fs_view_int(event, "seq"));
    if (client->def.on_event)
        client->def.on_event(client->def.user, event);
}

static void on_snapshot(void *user, const fs_client_event *row)
{
    fs_client *client = user;
    bool is_own_entity = take_in(client, row) && fs_view_is(row, "entity");
    if (client->def.on_snapshot)
        client->def.on_snapshot(client->def.user, row);
    /* The acknowledgements were lost with the events. */
    if (is_own_entity && client->has_joined && client->unacked_count > 0)
        on_ack(client, fs_view_int(row, "last_seq"));
}

static void listen_to_session(fs_client *client)
{
    fs_session *session = &client->session;
    session->def = (fs_client_def){
        .on_event = on_event, .on_snapshot = on_snapshot, .on_ack = on_ack, .user = client};
    session->hooks = (fs_session_hooks){
        .on_welcome = on_welcome, .on_joined = on_joined, .on_draining = on_draining};
    if (client->is_lean)
        return;
    session->hooks.on_rules = on_rules;
    session->hooks.on_snapshot_start = on_snapshot_start;
    session->hooks.on_ping = on_ping;
    session->hooks.on_pong = on_pong;
    session->hooks.on_prediction_rules = on_prediction_rules;
    session->hooks.on_own_state = on_own_state;
}

static void open_connection(fs_client *client)
{
    fs_error error;
    client->has_connection = true;
    client->is_draining = false; /* The server will say so again, if it is the same one. */
    client->join_sent_s = client->heard_s = client->clocks.now_s;
    if (!client->transport.open(client->transport.context, &error)) {
        fs_client_lose(client, error.message);
        return;
    }
    fs_buffer_clear(&client->scratch);
    fs_joining_write(client, &client->scratch);
    if (client->has_watch)
        fs_message_write(&client->scratch, fs_watch_message_layout(), &client->watch);
    fs_client_write(client, fs_buffer_bytes(&client->scratch));
}

static bool watch(fs_client *client, fs_watch_message wanted)
{
    fs_error error;
    if (client->session.state == FS_CLIENT_CLOSED ||
        !fs_check_outgoing(fs_watch_message_layout(), &wanted, &error))
        return false;
    const fs_watch_message *last = &client->watch;
    if (!client->has_watch || wanted.entity != last->entity || wanted.x != last->x ||
        wanted.z != last->z)
        write_message(client, fs_watch_message_layout(), &wanted);
    client->has_watch = true;
    client->watch = wanted;
    return true;
}

bool fs_client_watch(fs_client *client, int32_t entity)
{
    return entity > 0 &&
           watch(client, (fs_watch_message){.entity = entity, .x = FS_ABSENT, .z = FS_ABSENT});
}

bool fs_client_watch_at(fs_client *client, int32_t x, int32_t z)
{
    return x != FS_ABSENT && z != FS_ABSENT &&
           watch(client, (fs_watch_message){.entity = FS_ABSENT, .x = x, .z = z});
}

fs_client *fs_client_create(const fs_client_def *def, fs_transport transport, bool is_lean)
{
    fs_client *client = fs_alloc(sizeof *client);
    fs_error error;
    client->transport = transport;
    client->is_lean = is_lean;
    listen_to_session(client);
    fs_client_read_clock(client);
    if (!fs_joining_take_options(client, def, &error))
        fs_session_close(&client->session, "bad_option", error.message);
    return client;
}

void fs_client_start(fs_client *client)
{
    if (client->session.state != FS_CLIENT_CLOSED)
        open_connection(client);
}

void fs_client_destroy(fs_client *client)
{
    if (client->session.state != FS_CLIENT_CLOSED)
        write_message(client, fs_leave_message_layout(), NULL);
    drop_predictor(client);
    fs_own_free(&client->own);
    fs_mirror_free(&client->mirror);
    fs_pack_view_free(&client->rules);
    fs_buffer_free(&client->unacked);
    fs_buffer_free(&client->scratch);
    fs_session_free(&client->session);
    fs_arena_free(&client->arena);
    free(client);
}

void fs_client_opened(fs_client *client)
{
    fs_client_read_clock(client);
    client->join_sent_s = client->clocks.now_s;
}

/* 0 if it does not come back. */
static int32_t hold_s_of(const fs_client *client)
{
    const fs_session *session = &client->session;
    if (client->is_lean || client->def.no_resume || session->tick_hz == 0)
        return 0;
    return session->entity == 0 && session->welcome.hold_s == 0 ? REJOIN_WAIT_S
                                                                : session->welcome.hold_s;
}

void fs_client_lose(fs_client *client, const char *message)
{
    if (hold_s_of(client) == 0)
        fs_session_close(&client->session,
                         client->session.tick_hz ? "disconnected" : "connect_failed", message);
    if (client->session.state == FS_CLIENT_CLOSED || !client->has_connection)
        return;
    fs_client_read_clock(client);
    fs_error_set(&client->loss, "%s", message);
    if (!client->is_resuming) {
        client->is_resuming = true;
        client->give_up_s = client->clocks.now_s + hold_s_of(client);
        client->backoff_s = 0;
    }
    client->retry_s = client->clocks.now_s + client->backoff_s;
    client->backoff_s = client->backoff_s == 0 ? first_backoff_s : client->backoff_s * 2;
    if (client->backoff_s > backoff_s_max)
        client->backoff_s = backoff_s_max;
    /* With no entity, the server keeps no count by which to drop a repeat. */
    if (client->session.is_welcomed && client->session.entity == 0)
        fs_commands_acknowledge(client, client->last_seq);
    client->has_connection = false;
    client->transport.drop(client->transport.context);
    fs_session_restart(&client->session);
}

void fs_client_receive(fs_client *client, fs_bytes bytes)
{
    fs_session *session = &client->session;
    if (bytes.size == 0 || session->state == FS_CLIENT_CLOSED)
        return;
    if (!client->is_lean)
        fs_client_read_clock(client);
    client->heard_s = client->clocks.now_s;
    client->view_ticks = fs_clocks_view(&client->clocks);
    fs_session_receive(session, bytes);
    const char *code = session->error_code.text;
    if (hold_s_of(client) > 0 && (strcmp(code, fs_fault_code(FS_FAULT_TIMEOUT)) == 0 ||
                                  strcmp(code, fs_fault_code(FS_FAULT_SLOW_READER)) == 0)) {
        fs_error reason = session->error;
        session->state = FS_CLIENT_JOINING;
        fs_client_lose(client, reason.message);
    }
}

static double silence_ends_s(const fs_client *client)
{
    return client->heard_s + (client->session.tick_hz ? SILENCE_S_MAX : FIRST_WELCOME_WAIT_S);
}

double fs_client_deadline_s(const fs_client *client)
{
    if (client->is_lean || client->session.state == FS_CLIENT_CLOSED)
        return DBL_MAX;
    if (!client->has_connection)
        return client->retry_s;
    return client->session.is_welcomed ? fs_clocks_next_ping_s(&client->clocks)
                                       : silence_ends_s(client);
}

void fs_client_advance(fs_client *client)
{
    if (client->is_lean || client->session.state == FS_CLIENT_CLOSED)
        return;
    fs_client_read_clock(client);
    double now_s = client->clocks.now_s;
    client->view_ticks = fs_clocks_view(&client->clocks);
    if (client->has_connection && now_s >= silence_ends_s(client))
        fs_client_lose(client, "the server does not answer");
    if (client->session.state == FS_CLIENT_CLOSED)
        return;
    if (client->has_connection) {
        if (client->session.is_welcomed && now_s >= fs_clocks_next_ping_s(&client->clocks))
            write_message(client, fs_ping_message_layout(),
                          &(fs_ping_message){.id = fs_clocks_ping(&client->clocks)});
        fs_commands_send_steering(client);
    } else if (now_s >= client->give_up_s) {
        fs_error_prepend(&client->loss, "could not resume within %d s: ", (int)hold_s_of(client));
        fs_session_close(&client->session, "disconnected", client->loss.message);
    } else if (client->clocks.now_s >= client->retry_s) {
        open_connection(client);
    }
}

fs_client_state fs_client_state_of(const fs_client *client)
{
    return client->session.state == FS_CLIENT_JOINING && client->has_joined ? FS_CLIENT_RESUMING
                                                                            : client->session.state;
}

const char *fs_client_result(const fs_client *client)
{
    return client->session.result.text;
}

double fs_client_drain_seconds(const fs_client *client)
{
    if (!client->is_draining)
        return -1;
    double left_s = client->drained_s - client->transport.now_s(client->transport.context);
    return left_s > 0 ? left_s : 0;
}

int32_t fs_client_entity(const fs_client *client)
{
    return client->session.entity;
}

int32_t fs_client_tick(const fs_client *client)
{
    return client->session.tick;
}

int32_t fs_client_command_tick(const fs_client *client)
{
    return client->clocks.command_tick;
}

double fs_client_view_time(const fs_client *client)
{
    return client->view_ticks;
}

int32_t fs_client_tick_hz(const fs_client *client)
{
    return client->session.tick_hz;
}

int32_t fs_client_view_radius_mm(const fs_client *client)
{
    return client->session.welcome.view_radius_mm;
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
