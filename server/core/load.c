#include "core/load.h"

#include "base/numbers.h"
#include "core/shared.h"

enum { SEND_HZ_MIN = 10 };

/* Dropped ticks count too, or the worst overload would be seen last. But never a whole second of
 * them, since one pause of the process is no overload. */
static int32_t weight_of_tick(const fs_core_def *def, uint64_t lateness_ns)
{
    if (lateness_ns <= FS_CATCH_UP_NS_MAX)
        return 1;
    uint64_t dropped_ns = lateness_ns < FS_NS_PER_S / 2 ? lateness_ns : FS_NS_PER_S / 2;
    return 1 + (int32_t)(dropped_ns * (uint64_t)def->tick_hz / FS_NS_PER_S);
}

void fs_load_note_tick(fs_load *load, const fs_core_def *def, uint64_t lateness_ns)
{
    bool is_late = lateness_ns > (uint64_t)def->limits.lateness_ms * FS_NS_PER_MS;
    int32_t weight = weight_of_tick(def, lateness_ns);
    load->pressure = fs_clamp(load->pressure + (is_late ? weight : -1), 0, def->tick_hz);
    /* The two ends, so that it does not flicker. */
    if (load->pressure == 0 || load->pressure == def->tick_hz)
        load->is_overloaded = is_late;
    load->ticks += weight;
    if (load->ticks <= def->tick_hz)
        return;
    load->lost_send_hz =
        (int32_t)(def->send_hz * load->skipped_sends / (load->due_sends + (load->due_sends == 0)));
    load->ticks = 1;
    load->due_sends = load->skipped_sends = 0;
}

/* Sends are most of the work, so skipping them holds the lateness about here, at any load that the
 * rest allows. It is above the limit, so that new rooms stay refused meanwhile. */
bool fs_load_is_behind(const fs_core_def *def, uint64_t lateness_ns)
{
    return lateness_ns > 2 * (uint64_t)def->limits.lateness_ms * FS_NS_PER_MS ||
           lateness_ns > FS_CATCH_UP_NS_MAX / 2;
}

int32_t fs_load_ticks_between_sends(const fs_core_def *def)
{
    return (def->tick_hz + def->send_hz - 1) / def->send_hz;
}

bool fs_load_allows_send(fs_core *core, bool is_behind, int32_t ticks_since_last)
{
    const fs_core_def *def = &core->def;
    bool is_skipped = is_behind && ticks_since_last + fs_load_ticks_between_sends(def) <=
                                       def->tick_hz / SEND_HZ_MIN;
    core->load.due_sends++;
    core->load.skipped_sends += is_skipped;
    core->stats.skipped_sends += is_skipped;
    return !is_skipped;
}
