#include "bots/bot.h"

#include <stdlib.h>

#include "bots/own_ticket.h"

static void free_handle(uv_handle_t *handle)
{
    free(handle);
}

static void stop_polling(fs_bot *bot)
{
    if (bot->poll)
        uv_close((uv_handle_t *)bot->poll, free_handle);
    bot->poll = NULL;
    bot->polled_events = 0;
}

void fs_bot_close(fs_bot *bot)
{
    if (bot->client) {
        bot->report->frames_received += fs_client_frames_received(bot->client);
        bot->report->bytes_received += fs_client_bytes_received(bot->client);
        fs_tally_add(&bot->report->errors, "unanswered", (uint64_t)(bot->sent - bot->acked));
        if (bot->receipt && bot->receipt->entity != 0)
            fs_digest_reach(&bot->receipt->events, fs_client_tick(bot->client));
    }
    stop_polling(bot);
    fs_client_close(bot->client);
    fs_mirror_free(&bot->brain.mirror);
    bot->client = NULL;
    bot->state = FS_BOT_GONE;
}

void fs_bot_fail(fs_bot *bot, const char *code, const char *message)
{
    if (bot->report->errors.total == 0)
        fs_error_set(&bot->report->first_error, "%s: %s", code, message);
    fs_tally_add(&bot->report->errors, code, 1);
    fs_bot_close(bot);
}

static void on_socket(uv_poll_t *poll, int status, int events);

/* Acts on whatever has become of the client. */
static void follow_client(fs_bot *bot)
{
    fs_client *client = bot->client;
    if (strcmp(fs_client_error_code(client), "ended") == 0) {
        /* What was sent after the match's last tick was owed no answer. */
        bot->acked = bot->sent;
        fs_bot_close(bot);
        return;
    }
    if (fs_client_error_code(client)[0]) {
        fs_bot_fail(bot, fs_client_error_code(client), fs_client_error_message(client));
        return;
    }
    if (fs_client_socket(client) != bot->polled_socket)
        stop_polling(bot);
    if (!bot->poll) {
        bot->poll = fs_alloc(sizeof *bot->poll);
        bot->polled_socket = fs_client_socket(client);
        if (uv_poll_init_socket(bot->loop, bot->poll, bot->polled_socket) != 0)
            abort();
        bot->poll->data = bot;
    }
    int events = fs_client_wants_write(client) ? UV_READABLE | UV_WRITABLE : UV_READABLE;
    if (events != bot->polled_events)
        uv_poll_start(bot->poll, events, on_socket);
    bot->polled_events = events;
}

static void on_socket(uv_poll_t *poll, int status, int events)
{
    (void)events;
    fs_bot *bot = poll->data;
    /* libuv stops a handle whose socket has an error. */
    if (status != 0)
        bot->polled_events = 0;
    if (fs_client_poll(bot->client, 0) == FS_CLIENT_JOINED && bot->state == FS_BOT_JOINING) {
        bot->state = FS_BOT_PLAYING;
        bot->report->joined++;
    }
    follow_client(bot);
}

static void on_event(void *user, const fs_client_event *event)
{
    fs_bot *bot = user;
    fs_brain_observe(&bot->brain, bot->client, event);
    if (event->entity != fs_client_entity(bot->client))
        return;
    if (strcmp(event->type, "rejected") == 0) {
        fs_tally_add(&bot->report->refusals, fs_client_event_text(event, "reason"), 1);
    } else if (strcmp(event->type, "switch_result") == 0) {
        const char *result = fs_client_event_text(event, "result");
        if (strcmp(result, "success") != 0 && !fs_client_event_number(event, "buffered"))
            fs_tally_add(&bot->report->refusals, result, 1);
    }
}

static void on_snapshot_with_receipt(void *user, const fs_client_event *row)
{
    fs_bot *bot = user;
    if (bot->receipt->entity == 0 && row->tick < FS_TICK_MAX)
        *bot->receipt = (fs_receipt){.entity = fs_client_entity(bot->client),
                                     .match = fs_label_of(fs_text_of(fs_client_match(bot->client))),
                                     .events = fs_digest_starting_at(row->tick + 1)};
    on_event(user, row);
}

static void on_event_with_receipt(void *user, const fs_client_event *event)
{
    fs_bot *bot = user;
    if (bot->receipt->entity != 0)
        fs_digest_add(&bot->receipt->events, event->tick, fs_digest_hash_of(event));
    on_event(user, event);
}

static void on_ack(void *user, int32_t seq)
{
    fs_bot *bot = user;
    uint64_t now_ns = uv_hrtime();
    for (; bot->acked < seq && bot->acked < bot->sent; bot->acked++) {
        uint64_t due_ns = bot->first_due_ns + (uint64_t)(bot->acked * bot->period_ns);
        fs_histogram_add(&bot->report->latency, now_ns > due_ns ? now_ns - due_ns : 0);
    }
}

void fs_bot_connect(fs_bot *bot, fs_client_def def, fs_bytes secret)
{
    def.on_snapshot = bot->receipt ? on_snapshot_with_receipt : on_event;
    def.on_event = bot->receipt ? on_event_with_receipt : on_event;
    def.on_ack = on_ack;
    def.user = bot;
    bot->brain.mirror.skips_looks = true;
    bot->state = FS_BOT_JOINING;
    bot->connected_ns = uv_hrtime();
    bot->client = fs_connect_with_own_ticket(def, secret);
    follow_client(bot);
}

void fs_bot_act(fs_bot *bot, uint64_t due_ns)
{
    if (bot->sent == 0)
        bot->first_due_ns = due_ns;
    if (fs_brain_act(&bot->brain, bot->client)) {
        bot->sent++;
        bot->report->commands_sent++;
        fs_histogram_add(&bot->report->send_lag, uv_hrtime() - due_ns);
    }
    follow_client(bot);
}
