/* Bots that come and go: each visit ends in one way or another, and the bot then comes back. */
#ifndef FS_BOTS_CHURN_H
#define FS_BOTS_CHURN_H

#include "bots/bot.h"

/* Does what is due. True if it is time for the bot to connect again. `def` is for a connection
 * that never joins. */
bool fs_churn_advance(fs_bot *bot, const fs_client_def *def, uint64_t now_ns);

/* Rooms last a few visits each, and do not all end together. This counts them from 1. */
int64_t fs_churn_round(const fs_workload *workload, int32_t room_number, uint64_t elapsed_ns);

#endif
