#include "client/hud.h"

#include <stdlib.h>

#include "base/numbers.h"
#include "base/units.h"
#include "client/core.h"

void fs_own_free(fs_own *own)
{
    free(own->unlocked_forms);
    *own = (fs_own){0};
}

static int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static int64_t switch_rule(const fs_client *client, const char *field)
{
    return fs_pack_view_number(&client->rules, "switch", NULL, field);
}

static int64_t ticks_of(const fs_client *client, int64_t ms)
{
    return fs_ticks_of_ms(fs_clamp(ms, 0, FS_TIMER_MAX), client->clocks.tick_hz);
}

/* For idle, the cooldown. 0 for a phase that is newer than this library. */
static int64_t ticks_of_phase(const fs_client *client, const char *phase)
{
    const fs_own *own = &client->own;
    const int64_t lengths_ms[] = {
        [FS_PHASE_IDLE] = larger(switch_rule(client, "cooldown_floor_ms"),
                                 switch_rule(client, "cooldown_ms") + own->cooldown_delta_ms),
        [FS_PHASE_WINDUP] = larger(switch_rule(client, "windup_floor_ms"),
                                   switch_rule(client, "windup_ms") + own->windup_delta_ms),
        [FS_PHASE_SWITCHING] = switch_rule(client, "switching_ms"),
        [FS_PHASE_RECOVERY] = switch_rule(client, "recovery_ms"),
    };
    for (size_t i = 0; i < FS_COUNT(lengths_ms); i++)
        if (strcmp(phase, fs_phase_names[i]) == 0)
            return ticks_of(client, lengths_ms[i]);
    return 0;
}

/* From the end of a phase until the next switch may start. */
static int64_t ticks_after(const fs_client *client, const char *phase)
{
    static const char *const order[] = {"windup", "switching", "recovery", "idle"};
    int64_t ticks = 0;
    bool is_later = false;
    for (size_t i = 0; i < FS_COUNT(order); i++) {
        ticks += is_later ? ticks_of_phase(client, order[i]) : 0;
        is_later |= strcmp(phase, order[i]) == 0;
    }
    return ticks;
}

static int64_t whole_switch_ticks(const fs_client *client)
{
    return ticks_of_phase(client, "windup") + ticks_after(client, "windup");
}

static bool is_unlocked(const fs_own *own, const char *form)
{
    for (size_t i = 0; i < own->unlocked_count; i++)
        if (strcmp(own->unlocked_forms[i], form) == 0)
            return true;
    return false;
}

static void unlock(fs_own *own, const char *form)
{
    if (is_unlocked(own, form))
        return;
    own->unlocked_forms = fs_grow(own->unlocked_forms, &own->unlocked_capacity,
                                  own->unlocked_count + 1, sizeof *own->unlocked_forms);
    own->unlocked_forms[own->unlocked_count++] = form;
}

static void read_energy(fs_own *own, const fs_client_event *event, const char *remainder)
{
    own->energy = fs_view_int(event, "energy");
    own->energy_remainder = fs_view_int(event, remainder);
    own->energy_tick = event->tick;
}

static void read_modifiers(fs_own *own, const fs_client_event *event)
{
    own->windup_delta_ms = fs_view_int(event, "windup_delta_ms");
    own->cooldown_delta_ms = fs_view_int(event, "cooldown_delta_ms");
    own->cost_discount_percent = fs_view_int(event, "cost_discount_percent");
}

void fs_own_update(fs_client *client, const fs_client_event *event)
{
    fs_own *own = &client->own;
    if (fs_view_is(event, "entity")) {
        read_energy(own, event, "energy_remainder");
        read_modifiers(own, event);
        own->attack_ready_tick = fs_view_end_tick(event, "attack_wait_ticks");
        own->buffered_form = fs_mirror_text(&client->mirror, event, "buffered_form");
        own->switch_ready_tick = (int64_t)event->tick + fs_view_int(event, "phase_ticks") +
                                 fs_view_int(event, "cooldown_ticks") +
                                 ticks_after(client, fs_client_event_text(event, "phase"));
    } else if (fs_view_is(event, "energy")) {
        read_energy(own, event, "remainder");
    } else if (fs_view_is(event, "modified")) {
        read_modifiers(own, event);
    } else if (fs_view_is(event, "unlocked") || fs_view_is(event, "unlock")) {
        unlock(own, fs_mirror_text(&client->mirror, event, "form"));
    } else if (fs_view_is(event, "phase")) {
        own->switch_ready_tick = fs_view_int(event, "ends_tick") +
                                 ticks_after(client, fs_client_event_text(event, "phase"));
    } else if (fs_view_is(event, "switch_result")) {
        if (fs_view_int(event, "buffered"))
            own->buffered_form = fs_mirror_text(&client->mirror, event, "form");
        else if (event->tick >= own->switch_ready_tick)
            own->buffered_form = NULL;
    } else if (fs_view_is(event, "attack_started")) {
        /* No event gives the attack speed, so this takes it to be normal. */
        const char *form = fs_client_event_text(event, "form");
        if (fs_pack_view_has(&client->rules, "forms", form))
            own->attack_ready_tick =
                event->tick +
                ticks_of(client, fs_pack_view_attack_interval_ms(&client->rules, form));
    } else if (fs_view_is(event, "died")) {
        own->buffered_form = NULL;
        own->switch_ready_tick = 0;
    }
}

static int32_t told_energy(const fs_client *client, const fs_mirror_entity *told)
{
    const fs_own *own = &client->own;
    int64_t max = fs_pack_view_number(&client->rules, "energy", NULL, "max");
    int64_t regen_per_s = fs_pack_view_number(&client->rules, "energy", NULL, "regen_per_s");
    if (told->hp == 0 || own->energy >= max)
        return own->energy;
    int64_t ticks = larger(0, (int64_t)client->clocks.command_tick - own->energy_tick);
    int64_t energy =
        own->energy + (own->energy_remainder + regen_per_s * ticks) / client->clocks.tick_hz;
    return (int32_t)(energy < max ? energy : max);
}

static int64_t told_ready_tick(const fs_client *client)
{
    const fs_own *own = &client->own;
    return own->switch_seq ? own->switch_tick + whole_switch_ticks(client) : own->switch_ready_tick;
}

/* The checks of the rules, in their order. */
static fs_switch_result told_answer(const fs_client *client, const char *form)
{
    const fs_own *own = &client->own;
    const fs_member *member = fs_mirror_find(&client->mirror, client->session.entity);
    if (!member || !form || !fs_pack_view_has(&client->rules, "forms", form) ||
        (fs_pack_view_number(&client->rules, "forms", form, "locked") && !is_unlocked(own, form)))
        return FS_SWITCH_INVALID_TARGET;
    const fs_mirror_entity *told = &member->told;
    if (client->clocks.command_tick < told_ready_tick(client) || told->hp == 0 || told->is_frozen ||
        (own->buffered_form && own->buffered_form[0]))
        return FS_SWITCH_ON_COOLDOWN;
    if (strcmp(form, told->target_form[0] ? told->target_form : told->form) == 0)
        return FS_SWITCH_INVALID_TARGET;
    int64_t hundredths = fs_pack_view_number(&client->rules, "forms", form, "switch_cost") *
                         (100 - (int64_t)own->cost_discount_percent);
    if (told_energy(client, told) <
        larger(switch_rule(client, "cost_floor"), (hundredths + 99) / 100))
        return FS_SWITCH_INSUFFICIENT_ENERGY;
    return FS_SWITCH_SUCCESS;
}

void fs_own_note_command(fs_client *client, const fs_command *command)
{
    if (command->kind == FS_COMMAND_SWITCH &&
        told_answer(client, fs_label_of(command->as.switch_form.form).text) == FS_SWITCH_SUCCESS) {
        client->own.switch_seq = command->seq;
        client->own.switch_tick = client->clocks.command_tick;
    }
}

const char *fs_client_check_switch(fs_client *client, const char *form)
{
    const fs_member *member = fs_mirror_find(&client->mirror, client->session.entity);
    if (!member || member->told.hp == 0)
        return "dead";
    fs_predictor *predictor = form ? fs_client_prediction(client) : NULL;
    return predictor ? fs_predictor_check_switch(predictor, form)
                     : fs_switch_result_names[told_answer(client, form)];
}

bool fs_client_can_switch(fs_client *client, const char *form)
{
    return strcmp(fs_client_check_switch(client, form),
                  fs_switch_result_names[FS_SWITCH_SUCCESS]) == 0;
}

static int32_t count_of(int64_t ticks)
{
    return fs_clamp(ticks, 0, INT32_MAX);
}

static void set_timers(const fs_client *client, fs_hud *hud, int64_t phase_ends_tick,
                       int64_t switch_ready_tick, int64_t attack_ready_tick)
{
    int32_t tick = client->clocks.command_tick;
    int32_t left_ticks = count_of(phase_ends_tick - tick);
    if (strcmp(hud->phase, "idle") == 0) {
        hud->cooldown_left_ticks = left_ticks;
    } else {
        hud->phase_left_ticks = left_ticks;
        hud->phase_whole_ticks = count_of(larger(left_ticks, ticks_of_phase(client, hud->phase)));
    }
    hud->cooldown_whole_ticks =
        count_of(larger(hud->cooldown_left_ticks, ticks_of_phase(client, "idle")));
    hud->switch_wait_ticks = count_of(switch_ready_tick - tick);
    hud->switch_whole_ticks = count_of(larger(hud->switch_wait_ticks, whole_switch_ticks(client)));
    hud->attack_wait_ticks = count_of(attack_ready_tick - tick);
}

const fs_hud *fs_client_hud(fs_client *client)
{
    fs_hud *hud = &client->hud;
    *hud = (fs_hud){.form = "", .target_form = "", .buffered_form = "", .phase = ""};
    const fs_mirror_entity *self = fs_client_find_entity(client, client->session.entity);
    if (!self)
        return hud;
    hud->form = self->form;
    hud->target_form = self->target_form;
    hud->phase = self->phase;
    hud->max_energy = fs_pack_view_number(&client->rules, "energy", NULL, "max");

    fs_predictor *predictor = fs_client_prediction(client);
    if (predictor) {
        hud->is_predicted = true;
        hud->buffered_form = fs_predictor_text(predictor, FS_PREDICTED_BUFFERED_FORM);
        hud->energy = fs_predictor_number(predictor, FS_PREDICTED_ENERGY);
        set_timers(client, hud, self->phase_ends_tick,
                   fs_predictor_number(predictor, FS_PREDICTED_SWITCH_READY_TICK),
                   fs_predictor_number(predictor, FS_PREDICTED_ATTACK_READY_TICK));
    } else {
        hud->buffered_form = client->own.buffered_form ? client->own.buffered_form : "";
        hud->energy = told_energy(client, self);
        set_timers(client, hud, self->phase_ends_tick, told_ready_tick(client),
                   client->own.attack_ready_tick);
    }
    return hud;
}
