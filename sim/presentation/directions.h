/* The commands that change only what is shown. They are followed after the tick's own reactions,
 * so that those do not override them. */
#ifndef FS_PRESENTATION_DIRECTIONS_H
#define FS_PRESENTATION_DIRECTIONS_H

#include "world/world.h"

static inline bool fs_is_direction(fs_command_kind kind)
{
    return kind == FS_COMMAND_EMOTE || kind == FS_COMMAND_PLAY_ACTION ||
           kind == FS_COMMAND_STOP_ACTION || kind == FS_COMMAND_PLAY_SKILL_CAST ||
           kind == FS_COMMAND_PLAY_SKILL_ATTACK || kind == FS_COMMAND_PLAY_SOUND ||
           kind == FS_COMMAND_SET_DANCING || kind == FS_COMMAND_OVERRIDE_LOCOMOTION;
}

/* Follows the command or rejects it. */
void fs_directions_follow(fs_world *world, const fs_command *command);

#endif
