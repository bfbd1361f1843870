/* Puts the check that the simulation says has failed into words, with the numbers that it read. A
 * refusal changes nothing, so the world still holds them. */
#ifndef FS_EXPLAIN_REFUSALS_H
#define FS_EXPLAIN_REFUSALS_H

#include "replay/explain/findings.h"

/* Each sets the finding's `check` and numbers, and gives the words. */
fs_error fs_explain_obstacle(json_t *finding, const fs_world *world, const fs_decision *request);
/* For a switch, a cast or an attack. `aim` is read only for a refusal that comes from it. */
fs_error fs_explain_refusal(json_t *finding, const fs_world *world, const fs_command *command,
                            fs_refusal refusal, const struct fs_aim_check *aim);

#endif
