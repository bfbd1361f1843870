#include "presentation/directions.h"

#include "combat/stats.h"
#include "presentation/channels.h"
#include "presentation/locomotion.h"
#include "presentation/sounds.h"
#include "rules/clip_names.h"
#include "world/decisions.h"
#include "world/dispatch.h"

enum { NO_FX_ONCE = 2, NO_FX_ONWARD = 3 };

static fs_answer emote(fs_world *world, const fs_entity *entity, fs_text name)
{
    static const char prefix[] = "exp_";
    char action[sizeof prefix + FS_NAME_BYTES_MAX];
    memcpy(action, prefix, sizeof prefix);
    memcpy(action + strlen(prefix), name.bytes, name.size);
    fs_text full_name = {action, strlen(prefix) + name.size};
    if (!fs_actions_exists(world->def.rules, full_name))
        return FS_REFUSED_UNKNOWN_NAME;
    /* It would hide the skill's clip, which is the warning that other players go by. */
    fs_answer answer = entity->skill ? FS_REFUSED_CASTING : fs_check_can_act(entity);
    if (answer == FS_ACCEPTED) {
        fs_channel_clip clip = fs_actions_clip(world, entity, full_name, FS_ATTACK_SPEED_NORMAL);
        fs_channels_play(world, entity, &clip);
    }
    return answer;
}

static fs_answer play_action(fs_world *world, const fs_entity *entity,
                             const fs_play_action_command *play)
{
    if (!fs_actions_exists(world->def.rules, play->action))
        return FS_REFUSED_UNKNOWN_NAME;
    int32_t flag_mode = fs_given_or(play->flag_mode, 0);
    fs_channel_clip clip = fs_actions_clip(world, entity, play->action, FS_ATTACK_SPEED_NORMAL);
    clip.channel = fs_given_or(play->channel, clip.channel);
    clip.blend_ms = fs_given_or(play->blend_ms, clip.blend_ms);
    clip.no_fx |= fs_given_or(play->no_fx, false) || flag_mode >= NO_FX_ONCE;
    clip.passes_no_fx_on = flag_mode == NO_FX_ONWARD;
    if (fs_given_or(play->queue, false))
        return fs_channels_queue(world, entity, &clip, fs_given_or(play->force_stop, false))
                   ? FS_ACCEPTED
                   : FS_REFUSED_FULL;
    const fs_channel_clip *playing = fs_channels_playing(world, entity->id, clip.channel);
    if (fs_given_or(play->restart, true) || !playing || fs_channels_is_due(world, playing) ||
        strcmp(playing->clip.text, clip.clip.text) != 0)
        fs_channels_play(world, entity, &clip);
    return FS_ACCEPTED;
}

/* A phase with no length of its own still shows, since nothing else would. */
static void play_phase(fs_world *world, const fs_entity *entity, fs_channel_clip clip,
                       int32_t no_fx, bool is_queued)
{
    if (!clip.clip.text[0])
        return;
    if (clip.ticks == 0)
        clip.ticks = fs_world_ticks_of(world, world->def.rules->timeline.clip_ms);
    clip.no_fx |= fs_given_or(no_fx, false);
    if (is_queued)
        fs_channels_queue(world, entity, &clip, false);
    else
        fs_channels_play(world, entity, &clip);
}

static fs_answer play_skill_cast(fs_world *world, const fs_entity *entity,
                                 const fs_play_skill_cast_command *play)
{
    const fs_skill *skill = FS_FIND(world->def.rules->skills, play->skill);
    if (!skill)
        return FS_REFUSED_UNKNOWN_SKILL;
    play_phase(
        world, entity,
        fs_actions_skill_clip(world, entity, skill, FS_SKILL_CAST, 1, FS_ATTACK_SPEED_NORMAL),
        play->no_fx, false);
    return FS_ACCEPTED;
}

static fs_answer play_skill_attack(fs_world *world, const fs_entity *entity,
                                   const fs_play_skill_attack_command *play)
{
    const fs_skill *skill = FS_FIND(world->def.rules->skills, play->skill);
    int32_t section = fs_given_or(play->section, 1);
    int32_t speed = fs_given_or(play->attack_speed, fs_attack_speed(entity));
    if (!skill || section > fs_skill_section_count(skill))
        return skill ? FS_REFUSED_UNKNOWN_NAME : FS_REFUSED_UNKNOWN_SKILL;
    play_phase(world, entity,
               fs_actions_skill_clip(world, entity, skill, FS_SKILL_LAUNCH, section, speed),
               play->no_fx, false);
    play_phase(world, entity,
               fs_actions_skill_clip(world, entity, skill, FS_SKILL_LAND, section, speed),
               play->no_fx, true);
    return FS_ACCEPTED;
}

static fs_answer follow(fs_world *world, fs_entity *entity, const fs_command *command)
{
    switch (command->kind) {
    case FS_COMMAND_EMOTE:
        return emote(world, entity, command->as.emote.emote);
    case FS_COMMAND_PLAY_ACTION:
        return play_action(world, entity, &command->as.play_action);
    case FS_COMMAND_PLAY_SKILL_CAST:
        return play_skill_cast(world, entity, &command->as.play_skill_cast);
    case FS_COMMAND_PLAY_SKILL_ATTACK:
        return play_skill_attack(world, entity, &command->as.play_skill_attack);
    case FS_COMMAND_SET_DANCING:
        return fs_locomotion_dance(entity, fs_given_or(command->as.set_dancing.dancing, true));
    case FS_COMMAND_OVERRIDE_LOCOMOTION:
        return fs_locomotion_override(world, entity,
                                      fs_given_or(command->as.override_locomotion.release, false));
    case FS_COMMAND_STOP_ACTION:
        for (int32_t channel = 0; channel <= FS_CHANNEL_MAX; channel++)
            if (channel == fs_given_or(command->as.stop_action.channel, channel))
                fs_channels_stop(world, entity, channel);
        return FS_ACCEPTED;
    default:
        assert(command->kind == FS_COMMAND_PLAY_SOUND);
        if (!FS_FIND(world->def.rules->sounds, command->as.play_sound.sound))
            return FS_REFUSED_UNKNOWN_NAME;
        fs_sounds_play(world, entity->id, command->as.play_sound.sound,
                       fs_given_or(command->as.play_sound.delay_ms, 0));
        return FS_ACCEPTED;
    }
}

void fs_directions_follow(fs_world *world, const fs_command *command)
{
    fs_entity *entity = fs_undo_edit(world, fs_world_entity(world, command->entity));
    fs_answer answer = fs_dispatch_check(command, entity);
    if (answer == FS_ACCEPTED)
        answer = follow(world, entity, command);
    FS_OBSERVE(world, ANSWER, .command = command, .answer = answer);
    if (answer != FS_ACCEPTED)
        fs_reject(world, command, answer);
}
