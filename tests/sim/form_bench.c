#include "form_bench.h"

#include "combat/damage.h"
#include "combat/life.h"
#include "direct.h"

static fs_world *world;
static fs_entity *entity;

fs_entity *bench_start(void)
{
    fs_world_def def = direct_def();
    def.tick_hz = 1000;
    fs_world_destroy(world);
    world = fs_world_create(&def);
    direct_do(world, 1, "ann spawn");
    entity = world->pools[FS_ENTITIES].rows;
    return entity;
}

fs_entity *bench_start_in(fs_phase phase)
{
    bench_start();
    ck_assert_int_eq(bench_request("wolf"), FS_SWITCH_SUCCESS);
    while (entity->phase != (int32_t)phase)
        bench_update(entity->phase_ticks);
    return entity;
}

fs_entity *bench_start_cooling(int32_t left_ms)
{
    bench_start_in(FS_PHASE_IDLE);
    bench_update(entity->cooldown_ticks - left_ms);
    return entity;
}

const fs_form *bench_form(const char *name)
{
    const fs_form *form = fs_rules_form(&story_revision()->rules, fs_text_of(name));
    ck_assert_ptr_nonnull(form);
    return form;
}

fs_switch_result bench_check(const char *form)
{
    return fs_forms_check(world, entity, bench_form(form));
}

static void make_room_for_events(void)
{
    fs_world_reserve(world, NULL, 0);
    world->event_count = 0;
}

fs_switch_result bench_request(const char *form)
{
    make_room_for_events();
    return fs_forms_request(world, entity, fs_text_of(form));
}

void bench_update(int32_t ms)
{
    make_room_for_events();
    fs_forms_update(world, entity, ms);
}

void bench_interrupt(void)
{
    make_room_for_events();
    fs_forms_interrupt(world, entity, &(fs_cause){FS_CAUSE_HIT, .blow = &(fs_blow){0}});
}

void bench_hit(int32_t damage)
{
    make_room_for_events();
    fs_damage_deal(world, entity, &(fs_blow){.victim = entity->id, .damage = damage});
}

void bench_die(void)
{
    make_room_for_events();
    fs_life_die(world, entity, &(fs_blow){0});
}

const char *bench_events(void)
{
    static fs_buffer words;
    words.size = 0;
    for (size_t i = 0; i < world->event_count; i++) {
        const fs_event *event = &world->events[i];
        if (event->type == FS_EVENT_PHASE)
            fs_buffer_print(&words, " %s", fs_phase_names[event->as.phase.phase]);
        else if (event->type == FS_EVENT_SWITCH_RESULT)
            fs_buffer_print(&words, " %s%s", fs_switch_result_names[event->as.switch_result.result],
                            event->as.switch_result.buffered ? ":buffered" : "");
        else if (event->type == FS_EVENT_FORM_CHANGED)
            fs_buffer_print(&words, " changed:%.*s>%.*s", FS_TEXT_ARGS(event->as.form_changed.from),
                            FS_TEXT_ARGS(event->as.form_changed.to));
        else if (event->type == FS_EVENT_SWITCH_INTERRUPTED)
            fs_buffer_print(&words, " interrupted:%.*s",
                            FS_TEXT_ARGS(event->as.switch_interrupted.form));
    }
    return words.size ? (const char *)words.data + 1 : "";
}
