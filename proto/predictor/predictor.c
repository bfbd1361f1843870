#include "predictor/predictor.h"

#include <stdlib.h>

#include "base/numbers.h"
#include "combat/life.h"
#include "combat/stats.h"
#include "predictor/forecast.h"
#include "predictor/rulebook.h"
#include "space/movement.h"

/* The server confirms at least once a second. Much further than that, the link is down. */
enum { HORIZON_S = 3 };

/* A correction fades by this much of itself a second, unless it is so far that it is a jump. */
enum { FADES_PER_S = 12, GLIDE_MM_MAX = 3000 };

enum { FROM, TO, END_COUNT };

struct fs_predictor {
    fs_rulebook *rulebook;
    fs_forecast forecast;
    fs_unconfirmed commands;
    int32_t acknowledged_seq;
    int32_t wanted_tick;
    int32_t tick; /* The same, unless the server is already past that. */
    bool is_ready;
    int32_t corrections;
    fs_point drifts[END_COUNT]; /* From where it is to where it is drawn. */
};

int32_t fs_predictor_rules_version(void)
{
    return FS_RULES_VERSION;
}

fs_predictor *fs_predictor_create(void)
{
    return fs_alloc(sizeof(fs_predictor));
}

void fs_predictor_destroy(fs_predictor *predictor)
{
    if (!predictor)
        return;
    fs_forecast_clear(&predictor->forecast);
    fs_unconfirmed_free(&predictor->commands);
    fs_rulebook_destroy(predictor->rulebook);
    free(predictor);
}

static fs_bytes bytes_of(const uint8_t *bytes, int32_t size)
{
    return (fs_bytes){bytes, bytes && size > 0 ? (size_t)size : 0};
}

int32_t fs_predictor_load_rules(fs_predictor *predictor, const uint8_t *bytes, int32_t size)
{
    fs_forecast_clear(&predictor->forecast);
    fs_rulebook_destroy(predictor->rulebook);
    predictor->rulebook = fs_rulebook_load(bytes_of(bytes, size));
    predictor->is_ready = false;
    return predictor->rulebook != NULL;
}

static void predict(fs_predictor *predictor)
{
    const fs_world *confirmed = predictor->forecast.confirmed;
    predictor->is_ready = false;
    if (!confirmed)
        return;
    int32_t first_tick = confirmed->counters.tick;
    predictor->tick = predictor->wanted_tick > first_tick ? predictor->wanted_tick : first_tick;
    predictor->is_ready = predictor->tick - first_tick <= HORIZON_S * confirmed->def.tick_hz &&
                          predictor->tick < FS_TICK_MAX;
    if (predictor->is_ready)
        fs_forecast_run(&predictor->forecast, &predictor->commands, predictor->tick);
}

static const fs_entity *entity_at(const fs_predictor *predictor, int end)
{
    const fs_forecast *forecast = &predictor->forecast;
    return fs_forecast_entity(forecast, end == FROM ? forecast->before : forecast->after);
}

static fs_point drawn_at(const fs_predictor *predictor, int end)
{
    const fs_entity *entity = entity_at(predictor, end);
    return (fs_point){entity->x + predictor->drifts[end].x, entity->z + predictor->drifts[end].z};
}

static bool looks_the_same(const fs_entity *a, const fs_entity *b)
{
    return a->x == b->x && a->z == b->z && a->facing == b->facing && a->energy == b->energy &&
           a->form == b->form && a->target_form == b->target_form &&
           a->buffered_form == b->buffered_form && a->phase == b->phase &&
           a->phase_ticks == b->phase_ticks && a->cooldown_ticks == b->cooldown_ticks &&
           a->attack_wait_ticks == b->attack_wait_ticks;
}

static void glide_from(fs_predictor *predictor, const fs_point drawn[END_COUNT])
{
    for (int end = FROM; end < END_COUNT; end++) {
        const fs_entity *entity = entity_at(predictor, end);
        int64_t x = (int64_t)drawn[end].x - entity->x;
        int64_t z = (int64_t)drawn[end].z - entity->z;
        if (llabs(x) > GLIDE_MM_MAX || llabs(z) > GLIDE_MM_MAX) {
            predictor->drifts[FROM] = predictor->drifts[TO] = (fs_point){0};
            return;
        }
        predictor->drifts[end] = (fs_point){(int32_t)x, (int32_t)z};
    }
}

/* What was being drawn before news came from the server. */
typedef struct picture {
    bool is_ready;
    int32_t tick;
    fs_entity entity;
    fs_point drawn[END_COUNT];
} picture;

/* The predictor is not ready again until it predicts. */
static picture take_picture(fs_predictor *predictor)
{
    picture old = {.is_ready = predictor->is_ready, .tick = predictor->tick};
    if (old.is_ready) {
        old.entity = *entity_at(predictor, TO);
        old.drawn[FROM] = drawn_at(predictor, FROM);
        old.drawn[TO] = drawn_at(predictor, TO);
    }
    predictor->is_ready = false;
    predictor->drifts[FROM] = predictor->drifts[TO] = (fs_point){0};
    return old;
}

static void correct(fs_predictor *predictor, const picture *old)
{
    predict(predictor);
    if (!old->is_ready || !predictor->is_ready || predictor->tick != old->tick)
        return;
    predictor->corrections += predictor->corrections < INT32_MAX &&
                              !looks_the_same(&old->entity, entity_at(predictor, TO));
    glide_from(predictor, old->drawn);
}

int32_t fs_predictor_confirm(fs_predictor *predictor, const uint8_t *bytes, int32_t size)
{
    picture old = take_picture(predictor);
    fs_forecast *forecast = &predictor->forecast;
    if (!predictor->rulebook ||
        !fs_forecast_start(forecast, &predictor->rulebook->def, bytes_of(bytes, size)))
        return 0;
    fs_unconfirmed_drop_through(&predictor->commands,
                                fs_forecast_entity(forecast, forecast->confirmed)->last_seq);
    fs_unconfirmed_drop_through(&predictor->commands, predictor->acknowledged_seq);
    correct(predictor, &old);
    return 1;
}

void fs_predictor_acknowledge(fs_predictor *predictor, int32_t seq)
{
    if (seq > predictor->acknowledged_seq)
        predictor->acknowledged_seq = seq;
}

void fs_predictor_withdraw(fs_predictor *predictor, int32_t seq)
{
    if (!fs_unconfirmed_remove(&predictor->commands, seq) || !predictor->forecast.confirmed)
        return;
    picture old = take_picture(predictor);
    fs_forecast_rewind(&predictor->forecast);
    correct(predictor, &old);
}

static int32_t fade(int32_t drift_mm, int32_t tick_hz)
{
    return tick_hz > FADES_PER_S ? drift_mm * (tick_hz - FADES_PER_S) / tick_hz : 0;
}

void fs_predictor_advance(fs_predictor *predictor, int32_t tick)
{
    if (tick == predictor->wanted_tick)
        return;
    int32_t old_tick = predictor->tick;
    predictor->wanted_tick = tick;
    predict(predictor);
    fs_point *drifts = predictor->drifts;
    for (int32_t passed = old_tick; predictor->is_ready && passed < predictor->tick &&
                                    (drifts[FROM].x | drifts[FROM].z | drifts[TO].x | drifts[TO].z);
         passed++) {
        int32_t tick_hz = predictor->rulebook->def.tick_hz;
        drifts[FROM] = drifts[TO];
        drifts[TO] = (fs_point){fade(drifts[TO].x, tick_hz), fade(drifts[TO].z, tick_hz)};
    }
}

void fs_predictor_send(fs_predictor *predictor, const uint8_t *bytes, int32_t size,
                       int32_t target_x, int32_t target_z, int32_t target_team)
{
    fs_unconfirmed *commands = &predictor->commands;
    fs_bytes message = bytes_of(bytes, size);
    fs_sighting target = {.place = {target_x, target_z}, .team = target_team};
    if (message.size == 0 || !fs_unconfirmed_add(commands, message, target))
        return;
    if (predictor->forecast.confirmed &&
        commands->items[commands->count - 1].tick < predictor->forecast.before->counters.tick)
        fs_forecast_rewind(&predictor->forecast);
    predict(predictor);
}

const char *fs_predictor_check_switch(fs_predictor *predictor, const char *form)
{
    if (!predictor->is_ready)
        return "";
    const fs_world *world = predictor->forecast.after;
    const fs_entity *entity = entity_at(predictor, TO);
    fs_switch_result result =
        fs_forms_check(world, entity, fs_rules_form(world->def.rules, fs_text_of(form)));
    /* The dead, like the stunned, have only to wait. */
    return fs_switch_result_names[fs_is_alive(entity) ? result : FS_SWITCH_ON_COOLDOWN];
}

static int32_t ticks_until_switch(const fs_entity *entity)
{
    return entity->cooldown_ticks + entity->phase_ticks + entity->planned_cooldown_ticks +
           (entity->phase == FS_PHASE_WINDUP ? entity->planned_switching_ticks : 0) +
           (entity->phase != FS_PHASE_RECOVERY ? entity->planned_recovery_ticks : 0);
}

int32_t fs_predictor_number(fs_predictor *predictor, int32_t which)
{
    if (which == FS_PREDICTED_CORRECTIONS)
        return predictor->corrections;
    if (!predictor->is_ready)
        return 0;
    const fs_entity *entity = entity_at(predictor, TO);
    int64_t tick = predictor->tick;
    const int64_t numbers[] = {
        [FS_PREDICTED_IS_READY] = 1,
        [FS_PREDICTED_TICK] = tick,
        [FS_PREDICTED_X] = entity->x,
        [FS_PREDICTED_Z] = entity->z,
        [FS_PREDICTED_DRAWN_FROM_X] = drawn_at(predictor, FROM).x,
        [FS_PREDICTED_DRAWN_FROM_Z] = drawn_at(predictor, FROM).z,
        [FS_PREDICTED_DRAWN_TO_X] = drawn_at(predictor, TO).x,
        [FS_PREDICTED_DRAWN_TO_Z] = drawn_at(predictor, TO).z,
        [FS_PREDICTED_FACING] = entity->facing,
        [FS_PREDICTED_ENERGY] = entity->energy,
        [FS_PREDICTED_PHASE_ENDS_TICK] = tick + entity->phase_ticks + entity->cooldown_ticks,
        [FS_PREDICTED_SWITCH_READY_TICK] = tick + ticks_until_switch(entity),
        [FS_PREDICTED_ATTACK_READY_TICK] = tick + entity->attack_wait_ticks,
    };
    return (size_t)which < FS_COUNT(numbers) ? fs_clamp(numbers[which], INT32_MIN, INT32_MAX) : 0;
}

const char *fs_predictor_text(fs_predictor *predictor, int32_t which)
{
    if (!predictor->is_ready)
        return "";
    const fs_entity *entity = entity_at(predictor, TO);
    const fs_form *forms[] = {[FS_PREDICTED_FORM] = entity->form,
                              [FS_PREDICTED_TARGET_FORM] = entity->target_form,
                              [FS_PREDICTED_BUFFERED_FORM] = entity->buffered_form};
    if (which == FS_PREDICTED_PHASE)
        return fs_phase_names[entity->phase];
    return (size_t)which < FS_COUNT(forms) && forms[which] ? forms[which]->row.name.bytes : "";
}
