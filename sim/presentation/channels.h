/* An entity's three channels. Each plays one clip, and has a queue behind it. */
#ifndef FS_PRESENTATION_CHANNELS_H
#define FS_PRESENTATION_CHANNELS_H

#include "presentation/actions.h"

enum { FS_CLIPS_PER_CHANNEL_MAX = 8 };

/* NULL if the channel is empty. */
const fs_channel_clip *fs_channels_playing(const fs_world *world, int32_t entity, int32_t channel);
/* Its time is up, though it stays in its channel until the end of this tick. */
bool fs_channels_is_due(const fs_world *world, const fs_channel_clip *clip);

/* Replaces all that the clip's channel holds. */
void fs_channels_play(fs_world *world, const fs_entity *entity, const fs_channel_clip *clip);
/* Plays it after the channel's others, ending the one that is playing if `force_stop`. Behind a
 * loop it waits for that, unless the loop is the resting clip. False if the queue is full. */
bool fs_channels_queue(fs_world *world, const fs_entity *entity, const fs_channel_clip *clip,
                       bool force_stop);
/* Empties the channel. The lower one goes back to its resting clip. */
void fs_channels_stop(fs_world *world, const fs_entity *entity, int32_t channel);
/* Puts the resting clip on the lower channel, unless it is there or locomotion is overridden. */
void fs_channels_rest(fs_world *world, const fs_entity *entity);
/* After a change of weapon or rules, since a loop would otherwise keep its old clip for good. */
void fs_channels_rename_loops(fs_world *world, const fs_entity *entity);
/* Ends the clips whose time is up, and starts what is behind them. */
void fs_channels_advance(fs_world *world);

#endif
