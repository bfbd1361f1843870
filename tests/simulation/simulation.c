#include "simulation.h"

#include <stdlib.h>

#include "allocations.h"
#include "audit.h"
#include "census.h"
#include "run.h"
#include "server.h"
#include "troubles.h"

/* Longer than any stall, and then the wait for a dead peer. */
#define SETTLING_NS (60 * SECONDS)

/* Time goes straight to the core's deadline, or to the clients' next frame if that is sooner. */
static void pass_time(void)
{
    uint64_t next_ns = run.now_ns + ms_between(1, 40);
    uint64_t deadline_ns = server_deadline_ns();
    if (deadline_ns < next_ns)
        next_ns = deadline_ns + (chance(2) ? 0 : roll(MS));
    run.now_ns = next_ns > run.now_ns ? next_ns : run.now_ns + FS_NS_PER_US;
    disk_step();
    server_step();
}

static void step_clients(client *clients)
{
    for (size_t i = 0; i < plan.client_count; i++)
        client_step(&clients[i]);
}

/* With nobody left, it must let go of every connection, seat and room by itself. */
static void await_emptiness(void)
{
    uint64_t limit_ns = run.now_ns + SETTLING_NS + (uint64_t)plan.core.hold_s * SECONDS;
    while (!server_is_up() || !server_is_empty()) {
        REQUIRE(run.now_ns < limit_ns, "every client has gone, but rooms or connections remain");
        pass_time();
    }
    census_note(SAW_EMPTIED);
}

static void play(void)
{
    client *clients = fs_alloc(plan.client_count * sizeof *clients);
    for (size_t i = 0; i < plan.client_count; i++)
        client_begin(&clients[i], (int)i);
    troubles_begin();
    /* It ends with a server that is up, so that every crash has had its recovery. */
    while (run.now_ns < plan.length_ns || !server_is_up()) {
        if (run.now_ns < plan.length_ns)
            troubles_step(clients);
        pass_time();
        step_clients(clients);
    }
    narrate("every client goes");
    for (size_t i = 0; i < plan.client_count; i++)
        client_end(&clients[i]);
    free(clients);
}

uint64_t simulate(uint64_t seed, bool is_verbose)
{
    long blocks = allocations_held();
    run = (run_state){.random = fs_mix(seed), .is_verbose = is_verbose};
    plan_draw();
    server_begin();
    play();
    if (chance(2))
        await_emptiness();
    server_stop(NEVER);
    while (!server_is_down())
        pass_time();
    audit_matches();
    wires_free();
    disk_free();
    REQUIRE(allocations_held() == blocks, "%ld blocks of memory were never freed",
            allocations_held() - blocks);
    return run.trace;
}
