#include "core/load.h"

#include "base/numbers.h"
#include "core/shared.h"

enum { SEND_HZ_MIN = 10 };

void fs_load_note_tick(fs_load *load, const fs_core_def *def, uint64_t lateness_ns)
{
    bool is_late = lateness_ns > (uint64_t)def->limits.lateness_ms * FS_NS_PER_MS;
    load->pressure = fs_clamp(load->pressure + (is_late ? 1 : -1), 0, def->tick_hz);
    /* The two ends, so that it does not flicker. */
    if (load->pressure == 0 || load->pressure == def->tick_hz)
        load->is_overloaded = is_late;
    if (load->ticks++ < def->tick_hz)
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

bool fs_load_allows_send(fs_core *core, bool is_behind, int32_t ticks_since_last)
{
    bool is_skipped = is_behind && ticks_since_last < core->def.tick_hz / SEND_HZ_MIN;
    core->load.due_sends++;
    core->load.skipped_sends += is_skipped;
    core->stats.skipped_sends += is_skipped;
    return !is_skipped;
}
