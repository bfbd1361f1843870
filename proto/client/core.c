#include "client/core.h"

#include <float.h>
#include <stdlib.h>

#include "client/commands.h"
#include "client/joining.h"
#include "client/listening.h"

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

void fs_client_write_message(fs_client *client, const fs_layout *layout, const void *message)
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
        fs_client_write_message(client, fs_watch_message_layout(), &wanted);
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
    fs_listening_start(client);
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
        fs_client_write_message(client, fs_leave_message_layout(), NULL);
    fs_predictor_destroy(client->predictor);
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
            fs_client_write_message(client, fs_ping_message_layout(),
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
