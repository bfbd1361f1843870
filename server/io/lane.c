#include "io/lane.h"

#include <stdlib.h>

#include "core/recovery.h"
#include "io/log.h"
#include "io/loop_thread.h"
#include "io/mailbox.h"
#include "io/ticker.h"

struct fs_lane {
    fs_lane_def def;
    fs_core *core;
    fs_loop_thread thread;
    fs_mailbox mailbox;
    fs_ticker ticker;
    atomic_bool has_drained;

    fs_loop_report report;
    uint64_t tick_work_ns; /* Of the slices so far. */
    uint64_t logged_dropped_ns;
    uint64_t next_warning_ns;
    fs_peers peers;
};

static bool is_first(const fs_lane *lane)
{
    return lane->def.core.crew_index == 0;
}

static fs_core_time time_now(void)
{
    uv_timeval64_t wall = {0};
    uv_gettimeofday(&wall);
    return (fs_core_time){uv_hrtime(), wall.tv_sec * 1000 + wall.tv_usec / 1000};
}

static void log_changes(fs_lane *lane, const fs_core_stats *before, const fs_core_stats *now)
{
    int number = lane->def.core.crew_index + 1;
    if (now->is_draining && !before->is_draining && is_first(lane))
        fs_log("draining: no new rooms; rooms still running: %d",
               atomic_load(&lane->def.core.crew->rooms));
    if (now->is_overloaded && !before->is_overloaded)
        fs_log_warning("thread %d runs late, so it takes no new rooms, and may send less often",
                       number);
    else if (before->is_overloaded && !now->is_overloaded)
        fs_log("thread %d is on time again", number);
    uint64_t unlogged_ns = now->dropped_ns - lane->logged_dropped_ns;
    if (unlogged_ns > 0 && uv_hrtime() >= lane->next_warning_ns) {
        fs_log_warning("ticks fell behind on thread %d, so %.2f s were dropped", number,
                       (double)unlogged_ns / 1e9);
        lane->logged_dropped_ns += unlogged_ns;
        lane->next_warning_ns = uv_hrtime() + FS_WARNING_GAP_NS;
    }
}

static uint64_t on_slice_due(void *context)
{
    fs_lane *lane = context;
    fs_core_time now = time_now();
    uint64_t deadline_ns = fs_core_advance(lane->core, now);
    lane->tick_work_ns += uv_hrtime() - now.monotonic_ns;
    fs_core_stats stats = fs_core_stats_of(lane->core);
    if (stats.ticks == lane->report.core.ticks)
        return deadline_ns;

    fs_durations_note(&lane->report.tick_time, lane->tick_work_ns);
    lane->tick_work_ns = 0;
    log_changes(lane, &lane->report.core, &stats);
    lane->report.core = stats;
    fs_controls_serve(lane->def.controls, lane->def.core.crew_index, lane->core, &lane->report);
    if (fs_core_has_drained(lane->core))
        lane->has_drained = true;
    if (is_first(lane))
        lane->def.after_tick(lane->def.context, &lane->report);
    return deadline_ns;
}

static void store_record(void *writer, const fs_match_record *record)
{
    fs_journal_add(writer, record);
}

static void commit_records(void *writer)
{
    fs_journal_commit(writer);
}

static fs_storage_progress report_progress(void *writer)
{
    return fs_journal_progress(writer);
}

fs_lane *fs_lane_create(const fs_lane_def *def)
{
    fs_lane *lane = fs_alloc(sizeof *lane);
    lane->def = *def;
    lane->def.core.host = (fs_core_host){.send = fs_adapter_send,
                                         .ping = fs_adapter_ping,
                                         .close = fs_peer_close,
                                         .move = fs_peer_move,
                                         .store = store_record,
                                         .commit = commit_records,
                                         .progress = report_progress,
                                         .context = fs_journal_new_writer(def->journal)};
    if (uv_random(NULL, NULL, lane->def.core.match_key, sizeof def->core.match_key, 0, NULL) != 0)
        abort();
    lane->def.site.core = lane->core = fs_core_create(&lane->def.core, time_now());
    if (!is_first(lane)) {
        fs_loop_thread_init(&lane->thread);
        fs_mailbox_open(&lane->mailbox, &lane->thread.loop, lane);
    }
    fs_peers_start(&lane->peers, is_first(lane) ? def->first_loop : &lane->thread.loop,
                   &lane->def.site);
    lane->peers.forward = def->forward;
    lane->peers.context = def->context;
    return lane;
}

fs_core *fs_lane_core(const fs_lane *lane)
{
    return lane->core;
}

fs_peers *fs_lane_peers(fs_lane *lane)
{
    return &lane->peers;
}

void fs_lane_start(fs_lane *lane)
{
    fs_recovery_finish(lane->core, time_now());
    fs_ticker_start(&lane->ticker, lane->peers.loop, on_slice_due, lane);
    if (!is_first(lane))
        fs_loop_thread_start(&lane->thread);
}

static void hand_over(fs_lane *lane, fs_letter_handler *handle, void *content)
{
    if (is_first(lane))
        handle(lane, content);
    else
        fs_mailbox_post(&lane->mailbox, handle, content);
}

static void on_peer(void *context, void *peer)
{
    fs_lane *lane = context;
    fs_peers_adopt(&lane->peers, peer);
}

void fs_lane_take_peer(fs_lane *lane, fs_peer *peer)
{
    hand_over(lane, on_peer, peer);
}

static void on_pack(void *context, void *content)
{
    fs_lane *lane = context;
    fs_pack *pack = content;
    if (fs_core_offer_pack(lane->core, pack) && is_first(lane))
        fs_log("the pack %s is now the revision %.12s", pack->name.text, pack->revision->hash);
    fs_revision_destroy(pack->revision);
    free(pack);
}

void fs_lane_offer_pack(fs_lane *lane, const fs_pack *pack)
{
    fs_pack *copy = fs_alloc(sizeof *copy);
    *copy = (fs_pack){.name = pack->name, .revision = fs_revision_share(pack->revision)};
    hand_over(lane, on_pack, copy);
}

bool fs_lane_has_drained(const fs_lane *lane)
{
    return lane->has_drained;
}

static void on_stop(void *context, void *nothing)
{
    (void)nothing;
    fs_lane *lane = context;
    if (!is_first(lane))
        fs_mailbox_close(&lane->mailbox);
    fs_ticker_close(&lane->ticker);
    fs_core_stop(lane->core);
    lane->report.core = fs_core_stats_of(lane->core);
    fs_controls_report(lane->def.controls, lane->def.core.crew_index, &lane->report);
}

void fs_lane_stop(fs_lane *lane)
{
    hand_over(lane, on_stop, NULL);
}

void fs_lane_destroy(fs_lane *lane)
{
    if (!is_first(lane))
        fs_loop_thread_finish(&lane->thread, NULL, NULL);
    fs_core_destroy(lane->core);
    fs_gateway_free(&lane->peers.gateway);
    free(lane);
}
