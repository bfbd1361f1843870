#include "bots/brain.h"

#include <math.h>

#include "base/hash.h"

bool fs_brain_watches_others(const fs_brain *brain)
{
    return brain->workload->chase_percent > 0 || brain->workload->mix.cast > 0;
}

void fs_brain_observe(fs_brain *brain, const fs_client *client, const fs_client_event *event)
{
    if (fs_brain_watches_others(brain))
        fs_mirror_update(&brain->mirror, event);
    if (event->entity != fs_client_entity(client))
        return;
    const char *form = "";
    if (strcmp(event->type, "form_changed") == 0)
        form = fs_client_event_text(event, "to");
    else if (strcmp(event->type, "entity") == 0)
        form = fs_client_event_text(event, "form");
    if (form[0] && strlen(form) <= FS_NAME_BYTES_MAX)
        brain->form = fs_label_of(fs_text_of(form));
}

static int32_t roll(fs_brain *brain, int64_t sides)
{
    return (int32_t)fs_random_below(&brain->random, (uint32_t)sides);
}

/* A chaser this near circles its enemy, or else they would all stand on one spot. */
enum { CIRCLING_MM = 2200 };

typedef struct sighting {
    const fs_member *enemy; /* NULL if none is alive. */
    int32_t angle;
    double distance_mm;
} sighting;

static sighting nearest_enemy(const fs_brain *brain, const fs_client *client)
{
    const fs_member *self = fs_mirror_find(&brain->mirror, fs_client_entity(client));
    int32_t tick = fs_client_tick(client);
    int32_t tick_hz = fs_client_tick_hz(client);
    sighting nearest = {.distance_mm = INFINITY};
    for (size_t i = 0; self && i < brain->mirror.count; i++) {
        const fs_member *other = &brain->mirror.members[i];
        fs_point from = fs_course_at(&self->course, tick, tick_hz);
        fs_point to = fs_course_at(&other->course, tick, tick_hz);
        double dx = (double)to.x - from.x;
        double dz = (double)to.z - from.z;
        bool is_enemy = other != self && other->kind != FS_KIND_MATTER &&
                        (self->told.team == 0 || self->told.team != other->told.team);
        if (is_enemy && other->told.hp > 0 && hypot(dx, dz) < nearest.distance_mm)
            nearest =
                (sighting){other, (int32_t)(atan2(dx, dz) * (double)FS_ANGLE_FULL / (2 * M_PI)),
                           hypot(dx, dz)};
    }
    return nearest;
}

static int32_t choose_angle(fs_brain *brain, const fs_client *client, bool is_for_moving)
{
    sighting seen = roll(brain, 100) < brain->workload->chase_percent ? nearest_enemy(brain, client)
                                                                      : (sighting){0};
    if (!seen.enemy)
        return roll(brain, FS_ANGLE_FULL);
    return seen.angle + (is_for_moving && seen.distance_mm < CIRCLING_MM ? FS_ANGLE_FULL / 4 : 0);
}

/* A bot does not know what its skills do. One cast in four has no target, for the friendly ones. */
static bool cast(fs_brain *brain, fs_client *client)
{
    const fs_workload *workload = brain->workload;
    const char *skill = workload->skills[roll(brain, (int64_t)workload->skill_count)].text;
    const fs_member *enemy = roll(brain, 4) > 0 ? nearest_enemy(brain, client).enemy : NULL;
    return fs_client_cast(client, skill, enemy ? enemy->told.id : 0) != 0;
}

/* Any form but its own, if there is another. */
static const char *choose_form(fs_brain *brain, const fs_client *client)
{
    size_t count = fs_client_form_count(client);
    if (count < 2)
        return brain->form.text;
    const char *form = fs_client_form_name(client, (size_t)roll(brain, (int64_t)count - 1));
    return strcmp(form, brain->form.text) != 0 ? form : fs_client_form_name(client, count - 1);
}

bool fs_brain_act(fs_brain *brain, fs_client *client)
{
    const fs_command_mix *mix = &brain->workload->mix;
    double drawn = fs_mix_total(mix) * roll(brain, INT32_MAX) / INT32_MAX;
    if (drawn < mix->move)
        return fs_client_move(client, choose_angle(brain, client, true), 100) != 0;
    if (drawn < mix->move + mix->attack)
        return fs_client_attack(client, choose_angle(brain, client, false)) != 0;
    if (drawn < mix->move + mix->attack + mix->face)
        return fs_client_face(client, choose_angle(brain, client, false)) != 0;
    if (drawn < mix->move + mix->attack + mix->face + mix->cast)
        return cast(brain, client);
    return fs_client_switch(client, choose_form(brain, client)) != 0;
}
