#include "bots/swarm.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/hash.h"
#include "bots/churn.h"
#include "io/ticker.h"

#define JOIN_WAIT_NS (15 * FS_NS_PER_S)
#define SURVEY_GAP_NS (10 * FS_NS_PER_MS)
/* What is due or has come within this long shares one wake-up. The ticker naps outside epoll, so a
 * server on this machine does not pay for waking the bots. */
#define WAKE_GAP_NS FS_NS_PER_MS
#define NEVER UINT64_MAX

/* So that the sockets are read even while there is much to start or to send. */
enum { CONNECTS_PER_WAKE = 32, COMMANDS_PER_WAKE = 2048 };

struct fs_swarm {
    fs_swarm_def def;
    fs_ticker ticker;
    fs_bot *bots;
    /* The bots take turns in this order. It is shuffled, because room-mates who all sent in the
     * same tick would be cheaper to serve than real players. */
    int32_t *turns;
    int32_t connected;
    uint64_t turns_taken;
    uint64_t start_ns;
    uint64_t end_ns; /* No command is due from then on. NEVER until all have joined. */
    uint64_t next_survey_ns;
    uint64_t next_progress_ns;
    bool is_stopping;
    bool must_end_now;
    fs_bots_report report;
};

static uint64_t earlier(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static uint64_t next_connect_ns(const fs_swarm *swarm)
{
    if (swarm->connected == swarm->def.clients || swarm->is_stopping)
        return NEVER;
    return swarm->start_ns + (uint64_t)swarm->def.ramp_s * FS_NS_PER_S /
                                 (uint64_t)swarm->def.clients * (uint64_t)swarm->connected;
}

static uint64_t next_turn_ns(const fs_swarm *swarm)
{
    double turns_per_s = (double)swarm->def.clients * swarm->def.workload.commands_per_s;
    if (turns_per_s == 0)
        return NEVER;
    uint64_t due_ns = swarm->start_ns + (uint64_t)((double)swarm->turns_taken * 1e9 / turns_per_s);
    return due_ns < swarm->end_ns ? due_ns : NEVER;
}

static bool churns(const fs_swarm *swarm)
{
    return swarm->def.workload.visit_s > 0;
}

static void connect_bot(fs_swarm *swarm, int32_t index, uint64_t now_ns)
{
    fs_bot *bot = &swarm->bots[index];
    int32_t room_number = index / swarm->def.workload.room_size + 1;
    char round[32] = "";
    if (churns(swarm)) {
        if (!bot->resume_token.text[0])
            bot->round =
                fs_churn_round(&swarm->def.workload, room_number, now_ns - swarm->start_ns);
        snprintf(round, sizeof round, "-%" PRId64, bot->round);
    }
    char room[2 * FS_NAME_BYTES_MAX];
    char name[32];
    snprintf(room, sizeof room, "%s%" PRId32 "%s", swarm->def.room_prefix, room_number, round);
    snprintf(name, sizeof name, "bot-%" PRId32, index + 1);
    fs_client_def def = swarm->def.client;
    def.room = room;
    def.name = name;
    fs_bot_connect(bot, def, swarm->def.secret);
}

static void take_turn(fs_swarm *swarm)
{
    uint64_t due_ns = next_turn_ns(swarm);
    fs_bot *bot = &swarm->bots[swarm->turns[swarm->turns_taken++ % (uint64_t)swarm->def.clients]];
    if (bot->state == FS_BOT_PLAYING)
        fs_bot_act(bot, due_ns);
}

/* Times out joins, ends visits, starts the clock once all have joined, and says whether the run is
 * over. */
static bool survey(fs_swarm *swarm, uint64_t now_ns)
{
    bool is_anyone_joining = next_connect_ns(swarm) != NEVER;
    bool is_anyone_playing = false;
    bool is_anyone_owed = false;
    for (int32_t i = 0; i < swarm->connected; i++) {
        fs_bot *bot = &swarm->bots[i];
        if (bot->state == FS_BOT_JOINING && now_ns > bot->connected_ns + JOIN_WAIT_NS)
            fs_bot_fail(bot, "join_timeout", "no welcome came within 15 s");
        if (churns(swarm) && now_ns < swarm->end_ns &&
            fs_churn_advance(bot, &swarm->def.client, now_ns))
            connect_bot(swarm, i, now_ns);
        is_anyone_joining |= bot->state == FS_BOT_JOINING && !bot->has_joined;
        is_anyone_playing |= bot->state == FS_BOT_PLAYING || (churns(swarm) && bot->has_joined);
        is_anyone_owed |= bot->state == FS_BOT_PLAYING && bot->acked < bot->sent;
    }
    if (swarm->end_ns == NEVER && !is_anyone_joining)
        swarm->end_ns = now_ns + (uint64_t)swarm->def.seconds * FS_NS_PER_S;
    if (swarm->must_end_now || (!is_anyone_joining && !is_anyone_playing))
        return true;
    if (now_ns < swarm->end_ns)
        return false;
    return now_ns > swarm->end_ns + FS_BOT_ANSWER_WAIT_NS ||
           (!is_anyone_owed && next_turn_ns(swarm) == NEVER);
}

static void finish(fs_swarm *swarm)
{
    for (int32_t i = 0; i < swarm->connected; i++)
        fs_bot_close(&swarm->bots[i]);
    fs_ticker_close(&swarm->ticker);
    if (swarm->def.on_done)
        swarm->def.on_done(swarm->def.context);
}

static uint64_t on_wake(void *context)
{
    fs_swarm *swarm = context;
    uint64_t now_ns = uv_hrtime();
    swarm->report.seconds = (double)(earlier(now_ns, swarm->end_ns) - swarm->start_ns) / 1e9;
    for (int i = 0; i < CONNECTS_PER_WAKE && next_connect_ns(swarm) <= now_ns; i++)
        connect_bot(swarm, swarm->connected++, now_ns);
    for (int i = 0; i < COMMANDS_PER_WAKE && next_turn_ns(swarm) <= now_ns; i++)
        take_turn(swarm);

    if (now_ns >= swarm->next_survey_ns) {
        swarm->next_survey_ns = now_ns + SURVEY_GAP_NS;
        if (survey(swarm, now_ns)) {
            finish(swarm);
            return NEVER;
        }
    }
    if (now_ns >= swarm->next_progress_ns && swarm->def.on_progress) {
        swarm->next_progress_ns = now_ns + FS_NS_PER_S;
        swarm->def.on_progress(swarm->def.context, &swarm->report);
    }
    uint64_t next_ns =
        earlier(earlier(next_connect_ns(swarm), next_turn_ns(swarm)), swarm->next_survey_ns);
    return next_ns > now_ns + WAKE_GAP_NS ? next_ns : now_ns + WAKE_GAP_NS;
}

fs_swarm *fs_swarm_start(uv_loop_t *loop, const fs_swarm_def *def)
{
    fs_swarm *swarm = fs_alloc(sizeof *swarm);
    swarm->def = *def;
    swarm->bots = fs_alloc((size_t)def->clients * sizeof *swarm->bots);
    swarm->turns = fs_alloc((size_t)def->clients * sizeof *swarm->turns);
    uint64_t random = def->seed;
    for (int32_t i = 0; i < def->clients; i++) {
        swarm->bots[i] = (fs_bot){
            .loop = loop,
            .report = &swarm->report,
            .brain = {.workload = &swarm->def.workload, .random = fs_random_next(&random)},
            .period_ns = def->workload.commands_per_s > 0 ? 1e9 / def->workload.commands_per_s : 0,
            .receipt = def->receipts ? &def->receipts[i] : NULL,
        };
        swarm->bots[i].churn_random = ~swarm->bots[i].brain.random;
        uint32_t swapped = fs_random_below(&random, (uint32_t)i + 1);
        swarm->turns[i] = swarm->turns[swapped];
        swarm->turns[swapped] = i;
    }
    swarm->report.clients = def->clients;
    swarm->start_ns = uv_hrtime();
    swarm->end_ns = NEVER;
    swarm->next_progress_ns = swarm->start_ns + FS_NS_PER_S;
    fs_ticker_start(&swarm->ticker, loop, on_wake, swarm);
    return swarm;
}

void fs_swarm_stop(fs_swarm *swarm)
{
    swarm->must_end_now = swarm->is_stopping;
    swarm->is_stopping = true;
    swarm->end_ns = earlier(swarm->end_ns, uv_hrtime());
}

const fs_bots_report *fs_swarm_report(const fs_swarm *swarm)
{
    return &swarm->report;
}

void fs_swarm_destroy(fs_swarm *swarm)
{
    if (!swarm)
        return;
    free(swarm->bots);
    free(swarm->turns);
    free(swarm);
}
