#include "combat/stances.h"

#include "combat/stats.h"

static const fs_stance *row_of(const fs_rules *rules, int32_t kind)
{
    return kind == FS_STANCE_STAND
               ? NULL
               : FS_FIND(rules->stances, fs_text_of(fs_stance_kind_names[kind]));
}

const fs_stance *fs_stance_of(const fs_rules *rules, const fs_entity *entity)
{
    return row_of(rules, entity->stance);
}

static void enter(fs_world *world, fs_entity *entity, fs_stance_kind kind)
{
    const fs_stance *stance = row_of(world->def.rules, kind);
    int32_t height_mm = stance ? stance->height_mm : 0;
    int32_t ticks = stance ? fs_world_ticks_of(world, stance->duration_ms) : 0;
    FS_EMIT(world, STANCE, stance, entity->id, .stance = kind, .from = entity->stance,
            .height_mm = height_mm, .ends_tick = ticks ? world->counters.tick + ticks : 0);
    entity->stance = kind;
    entity->stance_ticks = ticks;
    entity->y = ticks ? 0 : height_mm;
    /* Otherwise it would set off again as it stood up. */
    if (stance && stance->speed_percent == 0)
        entity->move_percent = 0;
}

void fs_stances_stand(fs_world *world, fs_entity *entity)
{
    if (entity->stance != FS_STANCE_STAND)
        enter(world, entity, FS_STANCE_STAND);
}

static bool profession_allows(const fs_profession *profession, fs_stance_kind kind)
{
    for (size_t i = 0; profession && i < profession->stances.count; i++)
        if (profession->stances.items[i].stance == (int32_t)kind)
            return true;
    return !profession || profession->stances.count == 0;
}

void fs_stances_fit_profession(fs_world *world, fs_entity *entity)
{
    if (!profession_allows(entity->profession, (fs_stance_kind)entity->stance))
        fs_stances_stand(world, entity);
}

fs_answer fs_stances_take(fs_world *world, fs_entity *entity, fs_stance_kind kind)
{
    fs_answer answer =
        kind == FS_STANCE_JUMP ? fs_check_can_move(entity) : fs_check_can_act(entity);
    if (answer != FS_ACCEPTED)
        return answer;
    if (entity->skill)
        return FS_REFUSED_CASTING;
    bool is_allowed = kind == FS_STANCE_STAND || (row_of(world->def.rules, kind) &&
                                                  profession_allows(entity->profession, kind));
    /* A jump cannot be cut short or begun in the air, but it can become a flight. */
    if (!is_allowed || (entity->stance_ticks > 0 && !fs_is_flying(kind)) ||
        (kind == FS_STANCE_JUMP && fs_is_flying(entity->stance)))
        return FS_REFUSED_STANCE;
    if (entity->stance != (int32_t)kind)
        enter(world, entity, kind);
    return FS_ACCEPTED;
}

void fs_stances_update(fs_world *world, fs_entity *entity)
{
    if (entity->stance_ticks == 0)
        return;
    const fs_stance *stance = fs_stance_of(world->def.rules, entity);
    int64_t left = --entity->stance_ticks;
    int64_t total = stance ? fs_world_ticks_of(world, stance->duration_ms) : 0;
    if (!stance || left == 0 || left > total)
        enter(world, entity, FS_STANCE_STAND);
    else /* In this order the product stays within 63 bits. */
        entity->y = (int32_t)(stance->height_mm * left * (total - left) / total * 4 / total);
}
