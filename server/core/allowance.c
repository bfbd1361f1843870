#include "core/allowance.h"

#include <inttypes.h>

#include "core/connection.h"
#include "core/room.h"

#define SAVED_NS_MAX (2 * FS_NS_PER_S)

enum { FLOOD_FACTOR = 10, BYTES_PER_FRAME = 256, RESUMES_PER_S = 5 };

static bool take(const fs_core *core, uint64_t *used_until_ns, uint64_t count, uint64_t per_s)
{
    uint64_t now_ns = core->now.monotonic_ns;
    uint64_t until_ns =
        (*used_until_ns > now_ns ? *used_until_ns : now_ns) + count * FS_NS_PER_S / per_s;
    if (until_ns > now_ns + SAVED_NS_MAX)
        return false;
    *used_until_ns = until_ns;
    return true;
}

/* A director is the game's own backend, and speaks for a whole room. */
static bool is_exempt(const fs_seat *seat)
{
    return seat && seat->role == FS_ROLE_DIRECTOR;
}

bool fs_allowance_take_command(fs_seat *seat)
{
    const fs_core *core = seat->room->core;
    return is_exempt(seat) ||
           take(core, &seat->commands_used_until_ns, 1, (uint64_t)core->def.limits.commands_per_s);
}

bool fs_allowance_take_resume(fs_seat *seat)
{
    return take(seat->room->core, &seat->resumes_used_until_ns, 1, RESUMES_PER_S);
}

bool fs_core_allow_frame(fs_connection *connection, size_t size)
{
    uint64_t per_s = FLOOD_FACTOR * (uint64_t)connection->core->def.limits.commands_per_s;
    if (is_exempt(connection->seat) || take(connection->core, &connection->frames_used_until_ns,
                                            1 + size / BYTES_PER_FRAME, per_s))
        return true;
    fs_connection_fail_with(connection, FS_FAULT_RATE_LIMITED,
                            "more than %" PRIu64 " frames came a second, counting each %d bytes as "
                            "one more",
                            per_s, BYTES_PER_FRAME);
    return false;
}
