/* What the two probes say in each state of a server. */
#include "admin/health.h"

#include "core/clock.h"
#include "support/objects.h"

#define RUNNING .stage = FS_SERVER_RUNNING, .limits = {.rooms = 2, .connections = 2}

static const struct {
    fs_server_status status;
    int health;
    const char *health_body;
    const char *why_unready;
} states[] = {
    {{RUNNING}, 200, "{'status':'ok'}", NULL},
    {{.stage = FS_SERVER_STARTING}, 200, "{'status':'starting'}", "starting"},
    {{.stage = FS_SERVER_STOPPING, .journal.is_stalled = true},
     200,
     "{'status':'stopping'}",
     "stopping"},
    {{RUNNING, .silent_ns = 4 * FS_NS_PER_S}, 200, "{'status':'ok'}", NULL},
    {{RUNNING, .silent_ns = 6 * FS_NS_PER_S, .journal.is_stalled = true},
     503,
     "{'status':'failing','cause':'stuck'}",
     "stuck"},
    {{RUNNING, .loop.core.is_overloaded = true}, 200, "{'status':'ok'}", "overloaded"},
    {{RUNNING, .loop.core.connections = 2}, 200, "{'status':'ok'}", "server_full"},
    {{RUNNING, .journal.is_stalled = true},
     200,
     "{'status':'degraded','cause':'disk_stalled'}",
     NULL},
    {{RUNNING, .journal.is_dropping = true},
     200,
     "{'status':'degraded','cause':'disk_slow'}",
     "not_recorded"},
};

TEST_EACH(only_a_stuck_loop_fails_health_and_readiness_gives_its_cause, i, FS_COUNT(states))
{
    json_t *body;
    ck_assert_int_eq(fs_health_of(&states[i].status, &body), states[i].health);
    only_like(object_keep(json_pack("[o]", body)), "%s", states[i].health_body);
    ck_assert_int_eq(fs_readiness_of(&states[i].status, &body), states[i].why_unready ? 503 : 200);
    ck_assert_pstr_eq(json_string_value(json_object_get(object_keep(body), "cause")),
                      states[i].why_unready);
}
