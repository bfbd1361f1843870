#include "bots/churn.h"

#include <stdlib.h>

#include "base/hash.h"
#include "bots/mischief.h"
#include "client/core.h"
#include "core/clock.h"

#define AWAY_NS_MAX (2 * FS_NS_PER_S)
#define FLOOD_NS (5 * FS_NS_PER_S)
/* Longer than a server waits for a join, by default. */
#define PATIENCE_NS (15 * FS_NS_PER_S)
#define LURK_LOOK_GAP_NS (200 * FS_NS_PER_MS)

enum { VISITS_PER_ROUND = 4, VISITS_PER_ABSENCE = 10, FRACTIONS = 1 << 20 };

static uint64_t visit_ns_of(const fs_workload *workload)
{
    return (uint64_t)(workload->visit_s * 1e9);
}

int64_t fs_churn_round(const fs_workload *workload, int32_t room_number, uint64_t elapsed_ns)
{
    uint64_t round_ns = VISITS_PER_ROUND * visit_ns_of(workload);
    uint64_t random = (uint64_t)room_number;
    return (int64_t)((elapsed_ns + fs_random_next(&random) % round_ns) / round_ns) + 1;
}

static double draw_below(fs_bot *bot, double limit)
{
    return limit * fs_random_below(&bot->churn_random, FRACTIONS) / FRACTIONS;
}

static uint64_t draw_visit_ns(fs_bot *bot)
{
    return (uint64_t)draw_below(bot, 2 * (double)visit_ns_of(bot->brain.workload));
}

static uint64_t draw_absence_ns(fs_bot *bot)
{
    uint64_t ns = draw_visit_ns(bot) / VISITS_PER_ABSENCE;
    return ns < AWAY_NS_MAX ? ns : AWAY_NS_MAX;
}

static fs_visit_end draw_ending(fs_bot *bot)
{
    const double *weights = bot->brain.workload->endings;
    double total = 0;
    for (fs_visit_end ending = 0; ending < FS_VISIT_END_COUNT; ending++)
        total += weights[ending];
    double drawn = draw_below(bot, total);
    fs_visit_end ending = 0;
    while (ending + 1 < FS_VISIT_END_COUNT && drawn >= weights[ending])
        drawn -= weights[ending++];
    return ending;
}

static void hang_up(fs_bot *bot)
{
    /* A closed client sends no `leave`. */
    fs_session_close(&bot->client->session, "disconnected", "the bot has hung up");
    fs_bot_close(bot);
}

static void lurk(fs_bot *bot, const fs_client_def *def, uint64_t now_ns)
{
    fs_error error;
    bot->state = FS_BOT_ENDING;
    bot->next_step_ns = now_ns + PATIENCE_NS;
    bot->lurking = fs_alloc(sizeof *bot->lurking);
    bot->lurking->socket = -1;
    if (fs_link_open(bot->lurking, def->host, def->port, &error))
        fs_mischief_write_opening(&bot->lurking->unsent, &bot->churn_random);
    else
        fs_bot_fail(bot, "connect_failed", error.message);
}

static void keep_lurking(fs_bot *bot, uint64_t now_ns)
{
    fs_error error;
    uint8_t bytes[1024];
    size_t size = sizeof bytes;
    bot->next_look_ns = now_ns + LURK_LOOK_GAP_NS;
    if (!fs_link_wait(bot->lurking, 0, &error)) {
        fs_bot_fail(bot, "connect_failed", error.message);
    } else if (bot->lurking->is_connected) {
        fs_link_flush(bot->lurking);
        if (!fs_link_read(bot->lurking, bytes, &size, &error))
            fs_bot_fail(bot, "disconnected", error.message);
    }
}

static void end_visit(fs_bot *bot, const fs_client_def *def, uint64_t now_ns)
{
    fs_visit_end ending = draw_ending(bot);
    fs_tally_add(&bot->report->endings, fs_visit_end_names[ending], 1);
    fs_bot_stop_playing(bot, ending, now_ns);
    bot->next_step_ns = now_ns + PATIENCE_NS;
    switch (ending) {
    case FS_VISIT_END_RESUME:
        bot->resume_token = fs_label_of(fs_text_of(fs_client_resume_token(bot->client)));
        hang_up(bot);
        break;
    case FS_VISIT_END_RESET:
        fs_mischief_reset_on_close(bot->client);
        hang_up(bot);
        break;
    case FS_VISIT_END_HALF_FRAME:
        fs_mischief_send_half_frame(bot->client);
        hang_up(bot);
        break;
    case FS_VISIT_END_VANISH:
        hang_up(bot);
        break;
    case FS_VISIT_END_STALL:
        fs_mischief_shrink_window(bot->client);
        bot->next_step_ns = now_ns + draw_visit_ns(bot);
        fs_bot_set_reading(bot, false);
        break;
    case FS_VISIT_END_LURK:
        fs_bot_close(bot);
        lurk(bot, def, now_ns);
        break;
    case FS_VISIT_END_FLOOD:
        bot->next_step_ns = now_ns + FLOOD_NS;
        break;
    case FS_VISIT_END_RUBBISH:
        fs_mischief_send_rubbish(bot->client, &bot->churn_random);
        break;
    default:
        fs_bot_close(bot);
    }
}

static void go_on_ending(fs_bot *bot, uint64_t now_ns)
{
    if (now_ns < bot->next_step_ns) {
        if (bot->ending == FS_VISIT_END_FLOOD)
            fs_mischief_send_burst(bot->client);
        else if (bot->lurking && now_ns >= bot->next_look_ns)
            keep_lurking(bot, now_ns);
    } else if (bot->is_deaf) {
        /* To find out what the server has made of it. */
        bot->next_step_ns = now_ns + draw_absence_ns(bot);
        fs_bot_set_reading(bot, true);
    } else if (bot->ending == FS_VISIT_END_RUBBISH) {
        fs_bot_fail(bot, "not_refused", "the connection was still open 15 s after rubbish");
    } else {
        fs_bot_close(bot);
    }
}

bool fs_churn_advance(fs_bot *bot, const fs_client_def *def, uint64_t now_ns)
{
    bool is_playing = bot->state == FS_BOT_PLAYING;
    if (bot->state == FS_BOT_ENDING) {
        go_on_ending(bot, now_ns);
    } else if (is_playing || (bot->state == FS_BOT_GONE && bot->has_joined)) {
        if (bot->next_step_ns == 0)
            bot->next_step_ns = now_ns + (is_playing ? draw_visit_ns(bot) : draw_absence_ns(bot));
        else if (now_ns >= bot->next_step_ns && is_playing)
            end_visit(bot, def, now_ns);
        else
            return now_ns >= bot->next_step_ns;
    }
    return false;
}
