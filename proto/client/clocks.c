#include "client/clocks.h"

#include "schema/limits.h"

enum { BURST_PINGS = 16, SURE_PAIRS = 8 };

static const double burst_interval_s = 0.050;
static const double ping_interval_s = 1;
static const double lead_margin_max_s = 0.075;
static const double unsure_lead_s = 0.060;
static const double lag_margin_max_s = 0.050;
static const double route_change_s = 0.030;
static const double jump_s = 0.250;
static const double slide_rate = 0.1;

typedef struct spread {
    double min;
    double median;
    double max;
} spread;

static double clamp(double value, double low, double high)
{
    return value < low ? low : value > high ? high : value;
}

int32_t fs_floor_count(double value)
{
    return (int32_t)clamp(value, 0, FS_TICK_MAX);
}

static size_t pair_count(const fs_clocks *clocks)
{
    return clocks->pong_count == 0               ? 1
           : clocks->pong_count < FS_CLOCK_PAIRS ? (size_t)clocks->pong_count
                                                 : FS_CLOCK_PAIRS;
}

static spread spread_of(const double *values, size_t count)
{
    double sorted[FS_CLOCK_PAIRS] = {0};
    for (size_t i = 0; i < count; i++) {
        size_t place = i;
        for (; place > 0 && sorted[place - 1] > values[i]; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = values[i];
    }
    return (spread){sorted[0], (sorted[(count - 1) / 2] + sorted[count / 2]) / 2,
                    sorted[count - 1]};
}

static void aim(fs_clocks *clocks)
{
    size_t count = pair_count(clocks);
    spread out = spread_of(clocks->out_s, count);
    spread back = spread_of(clocks->back_s, count);
    double tick_s = 1.0 / clocks->tick_hz;
    clocks->wanted_lead_s =
        clamp(out.max + (out.max - out.min) / 2, out.median, out.median + lead_margin_max_s) +
        tick_s + (count < SURE_PAIRS ? unsure_lead_s : 0);
    clocks->wanted_lag_s = clamp(back.min, back.median - lag_margin_max_s, back.median) -
                           clocks->interpolation_ticks * tick_s;
    clocks->round_trip_s = out.median - back.median;
}

static void start_burst(fs_clocks *clocks)
{
    clocks->last_burst_id = clocks->last_ping_id + BURST_PINGS;
}

void fs_clocks_start(fs_clocks *clocks, int32_t tick, int32_t tick_hz, int32_t interpolation_ticks,
                     double join_sent_s)
{
    double server_s = (double)tick / tick_hz;
    *clocks = (fs_clocks){.tick_hz = tick_hz,
                          .interpolation_ticks = interpolation_ticks,
                          .now_s = clocks->now_s,
                          .command_tick = clocks->command_tick,
                          .out_s = {server_s - join_sent_s},
                          .back_s = {server_s - clocks->now_s},
                          .last_ping_s = clocks->now_s - ping_interval_s};
    start_burst(clocks);
    aim(clocks);
    clocks->lead_s = clocks->wanted_lead_s;
    clocks->lag_s = clocks->wanted_lag_s;
    fs_clocks_advance(clocks, clocks->now_s, tick);
}

static double slide(double offset_s, double wanted_s, double elapsed_s)
{
    if (offset_s - wanted_s > jump_s || wanted_s - offset_s > jump_s)
        return wanted_s;
    return clamp(wanted_s, offset_s - elapsed_s * slide_rate, offset_s + elapsed_s * slide_rate);
}

static double command_time(const fs_clocks *clocks)
{
    return (clocks->now_s + clocks->lead_s) * clocks->tick_hz;
}

void fs_clocks_advance(fs_clocks *clocks, double now_s, int32_t last_received_tick)
{
    double elapsed_s = now_s - clocks->now_s;
    clocks->now_s = now_s;
    if (clocks->tick_hz == 0)
        return;
    clocks->lead_s = slide(clocks->lead_s, clocks->wanted_lead_s, elapsed_s);
    clocks->lag_s = slide(clocks->lag_s, clocks->wanted_lag_s, elapsed_s);
    double time = command_time(clocks);
    int32_t tick = fs_floor_count(time > last_received_tick ? time : last_received_tick) + 1;
    if (tick > clocks->command_tick)
        clocks->command_tick = tick;
}

double fs_clocks_next_ping_s(const fs_clocks *clocks)
{
    return clocks->last_ping_s +
           (clocks->last_ping_id < clocks->last_burst_id ? burst_interval_s : ping_interval_s);
}

int32_t fs_clocks_ping(fs_clocks *clocks)
{
    clocks->last_ping_s = clocks->now_s;
    clocks->ping_sent_s[++clocks->last_ping_id % FS_CLOCK_OPEN_PINGS] = clocks->now_s;
    return clocks->last_ping_id;
}

void fs_clocks_pong(fs_clocks *clocks, int32_t id, int32_t tick, int32_t elapsed_us)
{
    if (id < 1 || id > clocks->last_ping_id || id <= clocks->last_ping_id - FS_CLOCK_OPEN_PINGS)
        return;
    double server_s = (double)tick / clocks->tick_hz + elapsed_us / 1e6;
    double out_s = server_s - clocks->ping_sent_s[id % FS_CLOCK_OPEN_PINGS];
    if (id > clocks->last_burst_id &&
        (out_s > clocks->wanted_lead_s ||
         out_s < spread_of(clocks->out_s, pair_count(clocks)).min - route_change_s))
        start_burst(clocks);
    size_t place = (size_t)(clocks->pong_count++ % FS_CLOCK_PAIRS);
    clocks->out_s[place] = out_s;
    clocks->back_s[place] = server_s - clocks->now_s;
    aim(clocks);
}

double fs_clocks_command_fraction(const fs_clocks *clocks)
{
    return clamp(command_time(clocks) - (clocks->command_tick - 1), 0, 1);
}

double fs_clocks_view(const fs_clocks *clocks)
{
    return (clocks->now_s + clocks->lag_s) * clocks->tick_hz;
}
