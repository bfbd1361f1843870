#include "excuses.h"

#include "run.h"
#include "server.h"

static bool has_had_trouble(const client *self)
{
    return self->visit.wire->is_troubled;
}

static bool has_server_gone(const client *self)
{
    return server_is_leaving() || self->visit.wire->life != server_life();
}

/* One that is still in its handshake cannot be told that the server is stopping. */
static bool may_just_end(const client *self)
{
    return has_had_trouble(self) || (!self->visit.receipt && has_server_gone(self));
}

static bool may_fall_behind(const client *self)
{
    return has_had_trouble(self) || self->room->is_noisy;
}

static bool is_cramped(const client *self)
{
    return plan.is_cramped && !self->visit.receipt;
}

/* Directors have a limit of their own. */
static bool may_find_no_seat(const client *self)
{
    return !self->visit.receipt && !self->visit.is_resuming &&
           (plan.is_cramped || self->role == FS_ROLE_DIRECTOR);
}

static bool may_be_overloaded(const client *self)
{
    uint64_t until_ns = server_strained_until_ns();
    return !self->visit.receipt && !self->visit.is_resuming && until_ns > 0 &&
           self->visit.wire->closed_ns < until_ns + 3 * SECONDS;
}

static bool may_meet_drain(const client *self)
{
    return !self->visit.receipt && !self->visit.is_resuming && has_server_gone(self);
}

static bool may_end(const client *self)
{
    return self->room->may_end;
}

static bool may_lose_result(const client *self)
{
    return may_end(self) && disk_has_dropped();
}

static bool may_be_removed(const client *self)
{
    return self->room->may_remove;
}

static bool may_replace_itself(const client *self)
{
    return self->has_stray_join;
}

static bool was_join_lost(const client *self)
{
    const claim *held = &self->claim;
    int life = self->visit.wire->life;
    if (life == held->played->life)
        return false;
    const take *recovered = disk_find_take(held->played->match->id.text, life);
    return life > held->played->life + 1 || !recovered ||
           recovered->recovered_ticks <= held->welcome_tick;
}

static bool may_have_lost_entity(const client *self)
{
    if (!self->visit.is_resuming)
        return false;
    const wire *old = self->claim.welcomed_on;
    /* Ticks that catch up shorten the hold. */
    bool is_late = old->closed_ns != NEVER && self->visit.wire->closed_ns + SECONDS >=
                                                  old->closed_ns + plan.core.hold_s * SECONDS;
    return is_late || self->is_rude || may_replace_itself(self) || may_end(self) ||
           may_be_removed(self) || has_server_gone(self) || was_join_lost(self);
}

typedef struct excuse {
    const char *code;
    bool (*holds)(const client *self);
    bool allows_resume;
} excuse;

/* A code that is not here has none. */
static const excuse excuses[] = {
    {"", may_just_end, true},
    {"timeout", has_had_trouble, true},
    {"join_timeout", has_had_trouble, true},
    {"slow_reader", may_fall_behind, true},
    {"replaced", may_replace_itself, true},
    {"server_full", is_cramped, true},
    {"room_full", may_find_no_seat, false},
    {"too_many_rooms", is_cramped, false},
    {"overloaded", may_be_overloaded, false},
    {"draining", may_meet_drain, false},
    {"kicked", may_be_removed, false},
    {"stale_token", may_have_lost_entity, false},
    {"removed", may_be_removed, false},
    {"ended", may_end, false},
    {"match_ended", may_end, false},
    {"not_recorded", may_lose_result, false},
    {"shutting_down", has_server_gone, false},
};

static const excuse *excuse_for(const char *code)
{
    for (size_t i = 0; i < FS_COUNT(excuses); i++)
        if (strcmp(excuses[i].code, code) == 0)
            return &excuses[i];
    return NULL;
}

void excuses_check(const client *self, const char *code)
{
    const visit *now = &self->visit;
    /* A prank at the door may be answered in HTTP. */
    bool is_unreadable = strcmp(code, "bad_stream") == 0 && !now->must_be_refused;
    const excuse *found = excuse_for(code);
    REQUIRE(!is_unreadable && (now->has_misbehaved || (found && found->holds(self))),
            "client %d did nothing wrong, but was closed with \"%s\": %s", self->number, code,
            code[0] ? now->session.error.message : now->websocket.why_ended.message);
}

bool excuses_allow_resume(const char *code)
{
    const excuse *found = excuse_for(code);
    return found && found->allows_resume;
}
