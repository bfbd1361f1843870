#include "presentation/sounds.h"

#include "base/hash.h"
#include "combat/bodies.h"

static fs_text path_of(const fs_world *world, fs_text sound)
{
    const fs_sound *row = FS_FIND(world->def.rules->sounds, sound);
    return row ? row->path : sound;
}

void fs_sounds_play(fs_world *world, int32_t entity, fs_text sound, int32_t delay_ms)
{
    if (sound.size)
        FS_EMIT(world, SFX, sfx, entity, .path = path_of(world, sound), .delay_ms = delay_ms);
}

void fs_sounds_stop(fs_world *world, int32_t entity, fs_text sound)
{
    if (sound.size)
        FS_EMIT(world, SFX, sfx, entity, .path = path_of(world, sound), .stop = true);
}

static void end_loop(fs_world *world, fs_looping_sound *loop)
{
    fs_text path = fs_storage_keep_text(world, loop->path.text);
    FS_EMIT(world, SFX, sfx, loop->owner, .path = path, .stop = true);
    fs_pool_remove(&world->pools[FS_LOOPING_SOUNDS], loop);
}

int32_t fs_sounds_loop(fs_world *world, int32_t entity, int32_t loop_id, fs_text sound)
{
    fs_text path = sound.size ? path_of(world, sound) : sound;
    fs_looping_sound *loop =
        loop_id ? fs_pool_find(&world->pools[FS_LOOPING_SOUNDS], loop_id) : NULL;
    if (loop && path.size && fs_text_is(path, loop->path.text))
        return loop_id;
    if (loop)
        end_loop(world, loop);
    loop = path.size ? fs_storage_add(world, FS_LOOPING_SOUNDS, entity) : NULL;
    if (!loop)
        return 0;
    loop->path = fs_phrase_of(path);
    FS_EMIT(world, SFX, sfx, entity, .path = path, .looping = true);
    return loop->id;
}

void fs_sounds_end_loops(fs_world *world, int32_t entity)
{
    const fs_pool *loops = &world->pools[FS_LOOPING_SOUNDS];
    for (size_t i = loops->count; i-- > 0;)
        if (fs_pool_owner_at(loops, i) == entity)
            end_loop(world, fs_pool_row(loops, i));
}

static const fs_weapon_sounds *sounds_of_type(const fs_rules *rules, int32_t type)
{
    for (size_t i = 0; i < rules->weapon_sounds.count; i++) {
        const fs_weapon_sounds *row = &rules->weapon_sounds.items[i];
        for (size_t t = 0; t < row->types.count; t++)
            if (row->types.items[t].type == type)
                return row;
    }
    return NULL;
}

static void play_one_of(fs_world *world, int32_t entity, const fs_sound_choice *choices,
                        size_t count, int32_t delay_ms)
{
    if (count > 0)
        fs_sounds_play(
            world, entity,
            choices[fs_random_below(&world->counters.presentation_random, (uint32_t)count)].sfx,
            delay_ms);
}

void fs_sounds_swing(fs_world *world, const fs_entity *entity, int32_t blend_ms)
{
    const fs_rules *rules = world->def.rules;
    const fs_weapon_sounds *sounds =
        sounds_of_type(rules, fs_weapon_type_of(fs_wielded_weapon(entity)));
    if (!sounds)
        return;
    play_one_of(world, entity->id, sounds->attack.items, sounds->attack.count, blend_ms);
    play_one_of(world, entity->id, sounds->hit.items, sounds->hit.count,
                blend_ms + rules->timeline.hit_sound_delay_ms);
}
