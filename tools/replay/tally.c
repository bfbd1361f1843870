#include "replay/tally.h"

#include <stdlib.h>

/* Of each kind. Any more are counted together, under this name. */
enum { ROWS_MAX = 4096 };
#define OVERFLOW_NAME "(the rest)"

typedef struct fs_open_attack {
    int32_t id;
    fs_tally_row *source;
} open_attack;

void fs_tally_free(fs_match_tally *tally)
{
    for (size_t kind = 0; kind < FS_SOURCE_KINDS; kind++)
        fs_name_map_free(&tally->rows[kind]);
    fs_arena_free(&tally->arena);
}

void fs_scorer_free(fs_scorer *scorer)
{
    free(scorer->attacks);
}

static fs_tally_row *row_of(fs_match_tally *tally, fs_source_kind kind, fs_text name)
{
    fs_name_map *rows = &tally->rows[kind];
    if (rows->count >= ROWS_MAX && !fs_name_map_find(rows, name))
        name = fs_text_of(OVERFLOW_NAME);
    fs_tally_row *row = fs_name_map_find(rows, name);
    if (!row) {
        row = fs_arena_alloc(&tally->arena, sizeof *row);
        *row = (fs_tally_row){0};
        fs_name_map_add(rows, fs_text_copy(&tally->arena, name), row);
    }
    return row;
}

static void open_attack_of(fs_scorer *self, const fs_world *world, const fs_event *event)
{
    const fs_attack_started_event *started = &event->as.attack_started;
    const fs_entity *attacker = fs_world_entity(world, event->entity);
    fs_tally_row *source =
        attacker && attacker->npc ? row_of(self->tally, FS_SOURCE_NPC, attacker->npc->row.name)
        : started->skill.size > 0 ? row_of(self->tally, FS_SOURCE_SKILL, started->skill)
                                  : row_of(self->tally, FS_SOURCE_FORM, started->form);
    self->attacks =
        fs_grow(self->attacks, &self->attack_capacity, self->attack_count + 1, sizeof(open_attack));
    self->attacks[self->attack_count++] = (open_attack){started->attack, source};
}

static int compare_to_attack(const void *id, const void *attack)
{
    int32_t other = ((const open_attack *)attack)->id;
    return (*(const int32_t *)id > other) - (*(const int32_t *)id < other);
}

static fs_tally_row *source_of(fs_scorer *self, const fs_hit_event *hit)
{
    const open_attack *attack = self->attack_count == 0
                                    ? NULL
                                    : bsearch(&hit->attack, self->attacks, self->attack_count,
                                              sizeof *attack, compare_to_attack);
    if (attack)
        return attack->source;
    bool is_directors = hit->by == 0 && !(hit->modifiers & (FS_HIT_PERIODIC | FS_HIT_TRIGGERED));
    return row_of(self->tally, FS_SOURCE_OTHER, fs_text_of(is_directors ? "director" : "effects"));
}

static void close_finished_attacks(fs_scorer *self, const fs_world *world)
{
    size_t kept = 0;
    for (size_t i = 0; i < self->attack_count; i++)
        if (fs_pool_find(&world->pools[FS_ATTACKS], self->attacks[i].id))
            self->attacks[kept++] = self->attacks[i];
    self->attack_count = kept;
}

void fs_scorer_add_tick(fs_scorer *scorer, const fs_world *world, fs_events events)
{
    fs_tally_row *last_to_hit = NULL;
    for (size_t i = 0; i < events.count; i++) {
        const fs_event *event = &events.items[i];
        if (event->type == FS_EVENT_ATTACK_STARTED) {
            open_attack_of(scorer, world, event);
        } else if (event->type == FS_EVENT_HIT) {
            last_to_hit = source_of(scorer, &event->as.hit);
            last_to_hit->amounts[scorer->side][FS_DAMAGE] += event->as.hit.damage;
        } else if (event->type == FS_EVENT_DIED && last_to_hit) {
            last_to_hit->amounts[scorer->side][FS_KILLS]++;
        } else if (event->type == FS_EVENT_SWITCH_INTERRUPTED) {
            row_of(scorer->tally, FS_SOURCE_FORM, event->as.switch_interrupted.form)
                ->amounts[scorer->side][FS_INTERRUPTS]++;
        }
    }
    close_finished_attacks(scorer, world);
    FS_EACH (const fs_entity, entity, &world->pools[FS_ENTITIES])
        if (!entity->npc && !entity->matter && entity->hp > 0)
            row_of(scorer->tally, FS_SOURCE_FORM, entity->form->row.name)
                ->amounts[scorer->side][FS_TIME_MS] += 1000.0 / world->def.tick_hz;
}
