/* One client on a libuv loop, which times its commands and counts what goes wrong. */
#ifndef FS_BOTS_BOT_H
#define FS_BOTS_BOT_H

#include <uv.h>

#include "base/buffer.h"
#include "bots/brain.h"
#include "bots/digest.h"
#include "bots/report.h"
#include "bots/skim.h"
#include "client/link.h"
#include "core/clock.h"

#define FS_BOT_ANSWER_WAIT_NS (5 * FS_NS_PER_S)

typedef enum fs_bot_state {
    FS_BOT_UNBORN,
    FS_BOT_JOINING,
    FS_BOT_PLAYING,
    FS_BOT_ENDING, /* Its visit is over, but it is still connected. */
    FS_BOT_GONE
} fs_bot_state;

/* What a bot was sent after its snapshot, in its first visit. Zero-initialise it. */
typedef struct fs_receipt {
    int32_t entity; /* 0 if it never joined. */
    fs_label match;
    bool is_in_zone;
    fs_digest events;
} fs_receipt;

/* Set the first six, and zero the rest. */
typedef struct fs_bot {
    uv_loop_t *loop;
    fs_bots_report *report;
    fs_brain brain;
    double period_ns;    /* Between its commands. */
    fs_receipt *receipt; /* May be NULL. */
    uint64_t churn_random;

    fs_bot_state state;
    fs_client *client;
    fs_skim skim;
    uv_poll_t *poll;
    int polled_socket;
    int polled_events;
    uint64_t connected_ns;
    uint64_t first_due_ns;
    int32_t sent;
    int32_t acked;
    int32_t seq_before; /* Of a resumed entity: the two counts above start from it. */
    bool has_joined;
    bool is_deaf;

    fs_visit_end ending;
    uint64_t next_step_ns; /* When its visit, ending or absence is over; 0 until that is drawn. */
    int64_t round;         /* Of the room that it last joined. */
    fs_label resume_token; /* For its next connection; may be empty. */
    fs_link *lurking;      /* In place of a client. */
    uint64_t next_look_ns;
} fs_bot;

void fs_bot_connect(fs_bot *bot, fs_client_def def, fs_bytes secret);
/* Sends the command that was due then. Call it once a period while the bot plays. */
void fs_bot_act(fs_bot *bot, uint64_t due_ns);
/* From now on it times nothing, and expects the errors that the ending asks for. */
void fs_bot_stop_playing(fs_bot *bot, fs_visit_end ending, uint64_t now_ns);
void fs_bot_set_reading(fs_bot *bot, bool is_reading);
/* Leaves, and adds the bot's counts to the report. */
void fs_bot_close(fs_bot *bot);
void fs_bot_fail(fs_bot *bot, const char *code, const char *message);

#endif
