#include "client/listening.h"

#include "client/commands.h"

static void drop_predictor(fs_client *client)
{
    client->past_corrections = fs_client_corrections(client);
    fs_predictor_destroy(client->predictor);
    client->predictor = NULL;
}

static void choose_predictor(fs_client *client, const fs_welcome_message *welcome)
{
    bool predicts = welcome->predicts && welcome->entity != 0 && client->def.predict &&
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
    if (client->def.on_snapshot)
        client->def.on_snapshot(client->def.user);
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
    fs_client_write_message(
        user, fs_pong_message_layout(),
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
    if (client->predictor)
        fs_predictor_acknowledge(client->predictor, seq);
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

static void on_row(void *user, const fs_client_event *row)
{
    fs_client *client = user;
    bool is_own_entity = take_in(client, row) && fs_view_is(row, "entity");
    if (client->def.on_row)
        client->def.on_row(client->def.user, row);
    /* The acknowledgements were lost with the events. */
    if (is_own_entity && client->has_joined && client->unacked_count > 0)
        on_ack(client, fs_view_int(row, "last_seq"));
}

void fs_listening_start(fs_client *client)
{
    fs_session *session = &client->session;
    session->def =
        (fs_client_def){.on_event = on_event, .on_row = on_row, .on_ack = on_ack, .user = client};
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
