#include "core/load.h"

#include "base/numbers.h"
#include "core/clock.h"

void fs_load_note_tick(fs_load *load, const fs_core_def *def, uint64_t lateness_ns)
{
    bool is_late = lateness_ns > (uint64_t)def->limits.lateness_ms * FS_NS_PER_MS;
    load->pressure = fs_clamp(load->pressure + (is_late ? 1 : -1), 0, def->tick_hz);
    /* The two ends, so that it does not flicker. */
    if (load->pressure == 0 || load->pressure == def->tick_hz)
        load->is_overloaded = is_late;
}
