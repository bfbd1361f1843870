#include "bots/bot.h"

#include <stdlib.h>

#include "bots/own_ticket.h"
#include "client/core.h"

/* A close can overtake the error that explains it, so each of these may be a `disconnected`. */
static const char *const errors_asked_for[FS_VISIT_END_COUNT][7] = {
    [FS_VISIT_END_STALL] = {"disconnected", "slow_reader", "timeout"},
    [FS_VISIT_END_LURK] = {"disconnected"},
    [FS_VISIT_END_FLOOD] = {"disconnected", "rate_limited", "too_many_commands"},
    [FS_VISIT_END_RUBBISH] = {"disconnected", "bad_frame", "frame_too_large", "frame_too_deep",
                              "bad_field", "unknown_op"},
};
static const char *const errors_of_returning[] = {"overloaded", "draining", NULL};
/* What was sent after one of these was owed no answer. */
static const char *const dismissals[] = {"ended", "kicked", "shutting_down", "rate_limited", NULL};

static bool is_among(const char *code, const char *const *codes)
{
    while (*codes && strcmp(*codes, code) != 0)
        codes++;
    return *codes != NULL;
}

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

static void close_receipt(fs_bot *bot)
{
    if (bot->receipt && bot->receipt->entity != 0)
        fs_digest_reach(&bot->receipt->events, fs_client_tick(bot->client));
    bot->receipt = NULL;
}

void fs_bot_close(fs_bot *bot)
{
    if (bot->client) {
        bot->report->frames_received += fs_client_frames_received(bot->client);
        bot->report->bytes_received += fs_client_bytes_received(bot->client);
        fs_tally_add(&bot->report->errors, "unanswered", (uint64_t)(bot->sent - bot->acked));
        close_receipt(bot);
    }
    if (bot->lurking)
        fs_link_close(bot->lurking);
    free(bot->lurking);
    bot->lurking = NULL;
    stop_polling(bot);
    fs_client_close(bot->client);
    fs_mirror_free(&bot->brain.mirror);
    fs_skim_free(&bot->skim);
    bot->client = NULL;
    bot->state = FS_BOT_GONE;
    bot->sent = bot->acked = 0;
    bot->is_deaf = false;
    bot->next_step_ns = 0;
}

static bool expects(const fs_bot *bot, const char *code)
{
    if (bot->state == FS_BOT_ENDING)
        return is_among(code, errors_asked_for[bot->ending]);
    return bot->state == FS_BOT_JOINING && bot->has_joined && is_among(code, errors_of_returning);
}

void fs_bot_fail(fs_bot *bot, const char *code, const char *message)
{
    fs_bots_report *report = bot->report;
    bool is_expected = expects(bot, code);
    if (!is_expected && !report->first_error.message[0])
        fs_error_set(&report->first_error, "%s: %s", code, message);
    fs_tally_add(is_expected ? &report->expected_errors : &report->errors, code, 1);
    fs_bot_close(bot);
}

static void on_socket(uv_poll_t *poll, int status, int events);

/* Acts on whatever has become of the client. */
static void follow_client(fs_bot *bot)
{
    fs_client *client = bot->client;
    const char *code = fs_client_error_code(client);
    if (code[0]) {
        if (is_among(code, dismissals))
            bot->acked = bot->sent;
        if (strcmp(code, "ended") == 0)
            fs_bot_close(bot);
        else
            fs_bot_fail(bot, code, fs_client_error_message(client));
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
        bot->seq_before = bot->client->last_seq;
        bot->report->joined += !bot->has_joined;
        bot->has_joined = true;
    }
    follow_client(bot);
}

void fs_bot_set_reading(fs_bot *bot, bool is_reading)
{
    bot->is_deaf = !is_reading;
    if (is_reading)
        follow_client(bot);
    else
        stop_polling(bot);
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

static void on_row_with_receipt(void *user, const fs_client_event *row)
{
    fs_bot *bot = user;
    if (bot->receipt->entity == 0 && row->tick < FS_TICK_MAX)
        *bot->receipt = (fs_receipt){.entity = fs_client_entity(bot->client),
                                     .match = fs_label_of(fs_text_of(fs_client_match(bot->client))),
                                     .is_in_zone = bot->client->session.welcome.view_radius_mm > 0,
                                     .events = fs_digest_starting_at(row->tick + 1)};
    on_event(user, row);
}

static void on_event_with_receipt(void *user, const fs_client_event *event)
{
    fs_bot *bot = user;
    /* What never reached the world is not in its record. */
    if (bot->receipt && bot->receipt->entity != 0 && !fs_view_is_rate_limited(event))
        fs_digest_add(&bot->receipt->events, event->tick, fs_digest_hash_of(event));
    on_event(user, event);
}

static uint64_t oldest_due_ns(const fs_bot *bot)
{
    return bot->first_due_ns + (uint64_t)(bot->acked * bot->period_ns);
}

void fs_bot_stop_playing(fs_bot *bot, fs_visit_end ending, uint64_t now_ns)
{
    for (; bot->acked < bot->sent; bot->acked++)
        fs_tally_add(&bot->report->errors, "unanswered",
                     now_ns > oldest_due_ns(bot) + FS_BOT_ANSWER_WAIT_NS);
    close_receipt(bot);
    bot->state = FS_BOT_ENDING;
    bot->ending = ending;
}

static void on_ack(void *user, int32_t seq)
{
    fs_bot *bot = user;
    uint64_t now_ns = uv_hrtime();
    for (; bot->acked < seq - bot->seq_before && bot->acked < bot->sent; bot->acked++) {
        uint64_t due_ns = oldest_due_ns(bot);
        fs_histogram_add(&bot->report->latency, now_ns > due_ns ? now_ns - due_ns : 0);
    }
}

static fs_bytes skim_frame(void *user, fs_bytes frame)
{
    fs_client *client = user;
    fs_bot *bot = client->def.user;
    return fs_skim_frame(&bot->skim, &client->session, frame);
}

void fs_bot_connect(fs_bot *bot, fs_client_def def, fs_bytes secret)
{
    def.on_row = bot->receipt ? on_row_with_receipt : on_event;
    def.on_event = bot->receipt ? on_event_with_receipt : on_event;
    def.on_ack = on_ack;
    def.user = bot;
    def.resume = bot->resume_token.text[0] ? bot->resume_token.text : NULL;
    bot->brain.mirror.skips_looks = true;
    bot->state = FS_BOT_JOINING;
    bot->connected_ns = uv_hrtime();
    bot->next_step_ns = 0;
    bot->client = fs_connect_with_own_ticket(def, secret);
    if (!bot->receipt && !fs_brain_watches_others(&bot->brain))
        bot->client->session.hooks.sift = skim_frame;
    bot->resume_token = (fs_label){0};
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
