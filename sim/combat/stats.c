#include "combat/stats.h"

fs_answer fs_check_can_fight(const fs_rules *rules, const fs_entity *entity)
{
    fs_answer answer = fs_check_can_act(entity);
    if (answer != FS_ACCEPTED)
        return answer;
    if (!fs_forms_can_attack(entity))
        return FS_REFUSED_SWITCHING;
    if (entity->skill)
        return FS_REFUSED_CASTING;
    const fs_stance *stance = fs_stance_of(rules, entity);
    return !stance || stance->fights ? FS_ACCEPTED : FS_REFUSED_STANCE;
}

int32_t fs_attack_speed(const fs_entity *entity)
{
    return fs_clamp(fs_with_bonus(entity->attack_speed, entity->attack_speed_bonus), 1,
                    FS_ATTACK_SPEED_MAX);
}

int32_t fs_ticks_at_speed(const fs_world *world, int32_t ms, int32_t attack_speed)
{
    int64_t divisor = INT64_C(1000) * attack_speed;
    int64_t ticks =
        ((int64_t)ms * FS_ATTACK_SPEED_NORMAL * world->def.tick_hz + divisor - 1) / divisor;
    return fs_clamp(ticks, 0, FS_TIMER_MAX);
}
