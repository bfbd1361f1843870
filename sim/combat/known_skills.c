#include "combat/known_skills.h"

#include "combat/damage.h"
#include "combat/statuses.h"
#include "space/movement.h"

fs_known_skill *fs_known_skill_of(const fs_world *world, const fs_entity *entity,
                                  const fs_skill *skill)
{
    FS_EACH_OWNED (fs_known_skill, known, &world->pools[FS_KNOWN_SKILLS], entity->id)
        if (fs_is_same_row(known->skill, skill))
            return known;
    return NULL;
}

int32_t fs_known_skills_level(const fs_world *world, const fs_entity *entity, const fs_skill *skill)
{
    const fs_known_skill *known = fs_known_skill_of(world, entity, skill);
    return known ? known->level : entity->knows_every_skill;
}

static fs_known_skill *find_or_add(fs_world *world, const fs_entity *entity, const fs_skill *skill)
{
    fs_known_skill *known = fs_known_skill_of(world, entity, skill);
    if (known)
        return known;
    known = fs_storage_add(world, FS_KNOWN_SKILLS, entity->id);
    if (known) {
        known->skill = skill;
        known->level = entity->knows_every_skill;
    }
    return known;
}

static void announce(fs_world *world, const fs_known_skill *known)
{
    FS_EMIT(world, SKILL, skill, known->owner, .skill = known->skill->row.name,
            .level = known->level, .ready_tick = known->ready_tick);
}

static void apply_if_passive(fs_world *world, const fs_entity *entity, const fs_known_skill *known,
                             bool is_new)
{
    if (known->skill->type != FS_SKILL_PASSIVE)
        return;
    /* An earlier grant in this tick has not landed yet, and this one replaces it. */
    for (fs_blow *queued = world->blows; !is_new && queued < world->blows + world->blow_count;
         queued++)
        if (queued->by == entity->id && queued->effects == known->skill->effects.items)
            queued->effect_count = 0;
    if (known->level == 0)
        return;
    fs_blow blow = fs_blow_of_effects(entity, entity->id, &known->skill->row,
                                      known->skill->effects.items, known->skill->effects.count);
    blow.level = known->level;
    fs_damage_queue(world, blow);
}

static fs_answer check(const fs_skill *skill, int64_t level)
{
    if (!skill)
        return FS_REFUSED_UNKNOWN_SKILL;
    return level >= 0 && level <= skill->max_level ? FS_ACCEPTED : FS_REFUSED_INVALID_LEVEL;
}

fs_answer fs_known_skills_grant(fs_world *world, fs_entity *entity, fs_text name, int32_t level)
{
    const fs_skill *skill = FS_FIND(world->def.rules->skills, name);
    fs_answer answer = check(skill, level);
    if (answer != FS_ACCEPTED)
        return answer;
    bool is_new = !fs_known_skill_of(world, entity, skill);
    fs_known_skill *known = find_or_add(world, entity, skill);
    if (!known)
        return FS_REFUSED_FULL;
    known->level = level;
    announce(world, known);
    /* What a passive skill gave at its old level goes, so that it does not stack with itself. */
    for (size_t i = 0; skill->type == FS_SKILL_PASSIVE && i < skill->effects.count; i++)
        fs_statuses_remove(world, entity, skill->effects.items[i].apply_status);
    apply_if_passive(world, entity, known, is_new);
    return FS_ACCEPTED;
}

/* Takes what comes before the separator, the separator, and any spaces after it. */
static fs_text take_until(fs_text *rest, char separator)
{
    const char *end = memchr(rest->bytes, separator, rest->size);
    fs_text taken = {rest->bytes, end ? (size_t)(end - rest->bytes) : rest->size};
    size_t used = taken.size + (end != NULL);
    *rest = (fs_text){rest->bytes + used, rest->size - used};
    while (rest->size > 0 && rest->bytes[0] == ' ')
        *rest = (fs_text){rest->bytes + 1, rest->size - 1};
    return taken;
}

fs_answer fs_known_skills_grant_list(fs_world *world, fs_entity *entity, fs_text list,
                                     size_t *count)
{
    for (*count = 0; list.size > 0; ++*count) {
        fs_text level_text = take_until(&list, ',');
        fs_text name = take_until(&level_text, ':');
        int64_t level = 1;
        if (level_text.size > 0 && !fs_text_to_number(level_text, &level))
            return FS_REFUSED_INVALID_LEVEL;
        fs_answer answer = check(FS_FIND(world->def.rules->skills, name), level);
        if (answer != FS_ACCEPTED)
            return answer;
        if (entity)
            fs_known_skills_grant(world, entity, name, (int32_t)level);
    }
    return FS_ACCEPTED;
}

void fs_known_skills_start_cooldown(fs_world *world, const fs_entity *entity, const fs_skill *skill)
{
    fs_known_skill *known = skill->cooldown_ms > 0 ? find_or_add(world, entity, skill) : NULL;
    if (!known)
        return;
    known->ready_tick = world->counters.tick + fs_world_ticks_of(world, skill->cooldown_ms);
    announce(world, known);
}

void fs_known_skills_apply_passives(fs_world *world, const fs_entity *entity)
{
    FS_EACH_OWNED (const fs_known_skill, known, &world->pools[FS_KNOWN_SKILLS], entity->id)
        apply_if_passive(world, entity, known, false);
}
