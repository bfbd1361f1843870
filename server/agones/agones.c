#include "agones/agones.h"

#include <inttypes.h>
#include <stdlib.h>

#include "agones/life_cycle.h"
#include "io/log.h"

enum { STEP_MS = 100, RETRY_MS = 500, HEALTH_MS = 1000, ANSWER_MS = 2000, SHUTDOWN_MS = 1000 };

/* Calls of one kind go one at a time, and never wait for those of another. */
typedef struct call_lane {
    fs_agones *agones;
    fs_sidecar_call *call;
    uint64_t next_ms;
    bool is_failing;
} call_lane;

enum { HEALTH, WATCH, CHANGE, LANE_COUNT };

struct fs_agones {
    uv_timer_t timer;
    fs_controls *controls;
    int32_t port;
    call_lane lanes[LANE_COUNT];
    fs_life_cycle life;
    bool has_drained;
};

bool fs_agones_find_port(int32_t *port, fs_error *error)
{
    fs_text text = fs_text_of(getenv("AGONES_SDK_HTTP_PORT"));
    uint64_t number = 0;
    if (text.size > 0 && (!fs_text_to_bits(text, &number) || number < 1 || number > UINT16_MAX))
        return fs_fail(error, "AGONES_SDK_HTTP_PORT: expected 1 to 65535; got \"%.*s\"",
                       FS_QUOTE_ARGS(text));
    *port = (int32_t)number;
    return true;
}

static bool is_any_failing(const fs_agones *self)
{
    for (size_t i = 0; i < LANE_COUNT; i++)
        if (self->lanes[i].is_failing)
            return true;
    return false;
}

/* An outage lasts until every lane works, so that it is logged once. */
static void note_outcome(call_lane *lane, const fs_error *failure)
{
    const fs_agones *self = lane->agones;
    bool was_failing = is_any_failing(self);
    lane->is_failing = failure != NULL;
    if (failure && !was_failing)
        fs_log_warning("the Agones sidecar on port %" PRId32 " failed, and will be tried again: %s",
                       self->port, failure->message);
    else if (was_failing && !is_any_failing(self))
        fs_log("the Agones sidecar answers");
}

static void on_end(void *context, const fs_error *failure)
{
    call_lane *lane = context;
    fs_agones *self = lane->agones;
    lane->call = NULL;
    if (lane == &self->lanes[WATCH])
        self->life.is_watching = false;
    if (lane == &self->lanes[CHANGE] && !failure)
        fs_life_cycle_accepted(&self->life);
    if (failure || lane == &self->lanes[WATCH])
        lane->next_ms = uv_now(self->timer.loop) + RETRY_MS;
    note_outcome(lane, failure);
}

static bool on_line(void *context, fs_text line, fs_error *error)
{
    call_lane *lane = context;
    fs_life_cycle *life = &lane->agones->life;
    fs_game_server now;
    if (!fs_game_server_parse(line, &now, error))
        return false;
    note_outcome(lane, NULL);
    if (!now.has_counter && !life->is_watching)
        fs_log_warning("this GameServer has no counter `rooms`, so Agones cannot count them");
    if (now.is_retiring && !life->seen.is_retiring)
        fs_log("Agones retires this server: it will stop once it is empty");
    fs_life_cycle_see(life, &now, uv_now(lane->agones->timer.loop));
    return true;
}

static bool is_due(const call_lane *lane, uint64_t now_ms)
{
    return !lane->call && now_ms >= lane->next_ms;
}

static void send_on(call_lane *lane, fs_sidecar_request request)
{
    fs_agones *self = lane->agones;
    const fs_sidecar_call_def def = {.port = self->port,
                                     .request = request,
                                     .timeout_ms = ANSWER_MS,
                                     .context = lane,
                                     .on_line = lane == &self->lanes[WATCH] ? on_line : NULL,
                                     .on_end = on_end};
    lane->call = fs_sidecar_call_start(self->timer.loop, &def);
}

static void send_change(fs_agones *self, const fs_occupancy *occupancy, uint64_t now_ms)
{
    fs_sidecar_request request = fs_life_cycle_next(&self->life, occupancy, now_ms);
    if (request.target) {
        fs_log_debug("to the Agones sidecar: %s %s", request.target, request.body);
        send_on(&self->lanes[CHANGE], request);
    } else if (!fs_life_cycle_awaits_echo(&self->life, now_ms)) {
        /* Whatever failed is no longer needed. */
        note_outcome(&self->lanes[CHANGE], NULL);
    }
}

static void step(uv_timer_t *timer)
{
    fs_agones *self = timer->data;
    uint64_t now_ms = uv_now(timer->loop);
    const fs_server_status status = fs_controls_status(self->controls);
    if (status.stage == FS_SERVER_STARTING)
        return;
    const fs_occupancy occupancy = {.rooms = (int64_t)status.loop.core.rooms,
                                    .rooms_opened = status.loop.core.matches,
                                    .takes_rooms = !fs_status_why_unready(&status)};
    if (is_due(&self->lanes[WATCH], now_ms))
        send_on(&self->lanes[WATCH], (fs_sidecar_request){"GET /watch/gameserver", ""});
    if (is_due(&self->lanes[HEALTH], now_ms) && fs_status_is_ticking(&status)) {
        self->lanes[HEALTH].next_ms = now_ms + HEALTH_MS;
        send_on(&self->lanes[HEALTH], (fs_sidecar_request){"POST /health", "{}"});
    }
    if (is_due(&self->lanes[CHANGE], now_ms))
        send_change(self, &occupancy, now_ms);
    if (!self->has_drained && fs_life_cycle_should_drain(&self->life, &occupancy, now_ms)) {
        self->has_drained = true;
        fs_log("Agones is done with this server");
        fs_controls_drain(self->controls, -1);
    }
}

fs_agones *fs_agones_start(uv_loop_t *loop, fs_controls *controls, const fs_agones_def *def)
{
    fs_agones *self = fs_alloc(sizeof *self);
    self->controls = controls;
    self->port = def->port;
    self->life.allocation_ms = (uint64_t)def->allocation_s * 1000;
    for (size_t i = 0; i < LANE_COUNT; i++)
        self->lanes[i].agones = self;
    uv_timer_init(loop, &self->timer);
    self->timer.data = self;
    uv_timer_start(&self->timer, step, 0, STEP_MS);
    return self;
}

static void on_shutdown_end(void *context, const fs_error *failure)
{
    (void)context;
    if (failure)
        fs_log_warning("the Agones sidecar was not told of the stop: %s", failure->message);
}

static void on_closed(uv_handle_t *timer)
{
    fs_agones *self = timer->data;
    fs_life_cycle_free(&self->life);
    free(self);
}

void fs_agones_stop(fs_agones *self)
{
    for (size_t i = 0; i < LANE_COUNT; i++)
        if (self->lanes[i].call)
            fs_sidecar_call_cancel(self->lanes[i].call);
    const fs_sidecar_call_def def = {.port = self->port,
                                     .request = {"POST /shutdown", "{}"},
                                     .timeout_ms = SHUTDOWN_MS,
                                     .on_end = on_shutdown_end};
    /* A server that could not start keeps its pod, and with it the log that says why. */
    if (fs_controls_status(self->controls).stage != FS_SERVER_STARTING)
        fs_sidecar_call_start(self->timer.loop, &def);
    uv_close((uv_handle_t *)&self->timer, on_closed);
}
