#include "io/controls.h"

#include <stdlib.h>
#include <uv.h>

#include "core/clock.h"

#define SILENT_NS_MAX (5 * FS_NS_PER_S)

typedef struct request {
    fs_core_visitor *visit;
    void *context;
    uint64_t unvisited; /* A bit for each core. */
    struct request *next;
} request;

struct fs_controls {
    uv_mutex_t mutex;
    uv_cond_t served;
    fs_server_status status;
    fs_loop_report reports[FS_CREW_SIZE_MAX];
    uint64_t reported_ns[FS_CREW_SIZE_MAX];
    fs_journal *journal;
    request *requests;
    int32_t usual_drain_s;
    bool wants_usual_drain;
    int32_t wanted_drain_s; /* Negative for none. */
};

fs_controls *fs_controls_create(void)
{
    fs_controls *self = fs_alloc(sizeof *self);
    self->wanted_drain_s = -1;
    if (uv_mutex_init(&self->mutex) != 0 || uv_cond_init(&self->served) != 0)
        abort();
    return self;
}

void fs_controls_destroy(fs_controls *self)
{
    uv_cond_destroy(&self->served);
    uv_mutex_destroy(&self->mutex);
    free(self);
}

static void add_up_reports(const fs_controls *self, fs_server_status *status)
{
    fs_loop_report *total = &status->loop;
    *total = self->reports[0];
    total->core.faults[FS_FAULT_SERVER_FULL] += total->turned_away;
    total->core.matches += total->recovered_matches;
    for (int32_t i = 1; i < status->threads; i++) {
        fs_core_stats_add(&total->core, &self->reports[i].core);
        fs_durations_add(&total->tick_time, &self->reports[i].tick_time);
    }
    for (int32_t i = 0; i < status->threads && status->stage == FS_SERVER_RUNNING; i++)
        if (uv_hrtime() - self->reported_ns[i] > status->silent_ns)
            status->silent_ns = uv_hrtime() - self->reported_ns[i];
}

fs_server_status fs_controls_status(fs_controls *self)
{
    uv_mutex_lock(&self->mutex);
    if (self->journal)
        self->status.journal = fs_journal_status_of(self->journal);
    fs_server_status status = self->status;
    add_up_reports(self, &status);
    /* So that whoever has asked for a drain sees it at once. */
    status.loop.core.is_draining |= self->wants_usual_drain || self->wanted_drain_s >= 0;
    uv_mutex_unlock(&self->mutex);
    return status;
}

void fs_controls_drain(fs_controls *self, int32_t seconds)
{
    uv_mutex_lock(&self->mutex);
    if (seconds < 0)
        self->wants_usual_drain = true;
    else if (self->wanted_drain_s < 0 || seconds < self->wanted_drain_s)
        self->wanted_drain_s = seconds;
    uv_mutex_unlock(&self->mutex);
}

static request **link_to(fs_controls *self, const request *wanted)
{
    request **link = &self->requests;
    while (*link != wanted)
        link = &(*link)->next;
    return link;
}

bool fs_controls_visit(fs_controls *self, fs_core_visitor *visit, void *context)
{
    request own = {.visit = visit, .context = context};
    uv_mutex_lock(&self->mutex);
    if (self->status.stage != FS_SERVER_RUNNING) {
        uv_mutex_unlock(&self->mutex);
        return false;
    }
    own.unvisited = UINT64_MAX >> (FS_CREW_SIZE_MAX - self->status.threads);
    *link_to(self, NULL) = &own;
    uint64_t deadline_ns = uv_hrtime() + SILENT_NS_MAX;
    while (own.unvisited != 0 && uv_hrtime() < deadline_ns &&
           self->status.stage == FS_SERVER_RUNNING &&
           uv_cond_timedwait(&self->served, &self->mutex, SILENT_NS_MAX) == 0)
        ;
    *link_to(self, &own) = own.next;
    uv_mutex_unlock(&self->mutex);
    return own.unvisited == 0;
}

bool fs_status_is_ticking(const fs_server_status *status)
{
    return status->stage == FS_SERVER_RUNNING && status->silent_ns <= SILENT_NS_MAX;
}

const char *fs_status_why_unready(const fs_server_status *status)
{
    const fs_core_stats *core = &status->loop.core;
    if (status->stage != FS_SERVER_RUNNING)
        return status->stage == FS_SERVER_STARTING ? "starting" : "stopping";
    if (!fs_status_is_ticking(status))
        return "stuck";
    if (core->is_draining)
        return fs_fault_code(FS_FAULT_DRAINING);
    if (core->is_overloaded)
        return fs_fault_code(FS_FAULT_OVERLOADED);
    if (core->rooms >= (size_t)status->limits.rooms)
        return fs_fault_code(FS_FAULT_TOO_MANY_ROOMS);
    if (core->connections >= (size_t)status->limits.connections)
        return fs_fault_code(FS_FAULT_SERVER_FULL);
    return status->journal.is_dropping ? fs_fault_code(FS_FAULT_NOT_RECORDED) : NULL;
}

void fs_controls_attach(fs_controls *self, fs_journal *journal, const fs_limits *limits,
                        int32_t drain_s, int32_t threads)
{
    uv_mutex_lock(&self->mutex);
    self->journal = journal;
    self->status.limits = *limits;
    self->status.stage = FS_SERVER_RUNNING;
    self->status.threads = threads;
    for (int32_t i = 0; i < threads; i++)
        self->reported_ns[i] = uv_hrtime();
    self->usual_drain_s = drain_s;
    uv_mutex_unlock(&self->mutex);
}

void fs_controls_serve(fs_controls *self, int32_t core_index, fs_core *core,
                       const fs_loop_report *report)
{
    if (uv_mutex_trylock(&self->mutex) != 0)
        return;
    self->reports[core_index] = *report;
    self->reported_ns[core_index] = uv_hrtime();
    /* Asking again changes nothing, because the nearer deadline holds. */
    if (self->wants_usual_drain)
        fs_core_drain(core, self->usual_drain_s);
    if (self->wanted_drain_s >= 0)
        fs_core_drain(core, self->wanted_drain_s);
    uint64_t own_bit = UINT64_C(1) << core_index;
    for (request *next = self->requests; next; next = next->next) {
        if (next->unvisited & own_bit)
            next->visit(core, next->context);
        next->unvisited &= ~own_bit;
    }
    if (self->requests)
        uv_cond_broadcast(&self->served);
    uv_mutex_unlock(&self->mutex);
}

void fs_controls_report(fs_controls *self, int32_t core_index, const fs_loop_report *report)
{
    uv_mutex_lock(&self->mutex);
    self->reports[core_index] = *report;
    uv_mutex_unlock(&self->mutex);
}

void fs_controls_detach(fs_controls *self)
{
    uv_mutex_lock(&self->mutex);
    self->status.journal = fs_journal_status_of(self->journal);
    self->journal = NULL;
    self->status.stage = FS_SERVER_STOPPING;
    uv_cond_broadcast(&self->served);
    uv_mutex_unlock(&self->mutex);
}
