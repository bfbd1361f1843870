/* The client with no I/O: bytes and time come from a transport, and bytes go back to it. */
#ifndef FS_CLIENT_CORE_H
#define FS_CLIENT_CORE_H

#include "client/clocks.h"
#include "client/hud.h"
#include "client/mirror.h"
#include "client/pack_view.h"
#include "client/session.h"
#include "client/traffic.h"
#include "predictor/predictor.h"

enum { FS_CLIENT_HELD_KEYS_MAX = 64 };

/* None of these may call back into the client. */
typedef struct fs_transport {
    double (*now_s)(void *context); /* Monotonic. */
    /* Starts a connection, which takes bytes at once. */
    bool (*open)(void *context, fs_error *error);
    /* Takes whole frames. Returns the bytes that still wait to be sent. */
    size_t (*send)(void *context, fs_bytes frames);
    /* Gives the connection up. Nothing more may come from it. */
    void (*drop)(void *context);
    void *context;
} fs_transport;

struct fs_client {
    fs_client_def def; /* Its text is in `arena`. */
    int32_t role;      /* The def's, as an fs_role; or FS_ABSENT. */
    fs_arena arena;
    fs_transport transport;
    /* It only sends commands and reports events: no mirror, HUD, clocks, heartbeat or resuming. */
    bool is_lean;
    fs_session session;
    fs_buffer scratch;

    bool has_connection;
    bool has_joined;
    bool is_resuming;
    int32_t epoch;           /* Of the last welcome. */
    bool has_ticks_of_epoch; /* So missed ticks can bring the mirror up to date. */
    double join_sent_s;
    double heard_s;
    double retry_s;
    double backoff_s;
    double give_up_s;
    bool is_draining;
    double drained_s;
    fs_error loss; /* Why the last connection or try ended. */

    int32_t last_seq;
    fs_buffer unacked; /* Their frames, each after its seq. */
    size_t unacked_count;
    bool is_steering;
    bool is_steering_sent;
    int32_t steered_dir;
    int32_t steered_percent;
    int32_t steered_seq; /* Of the last move that steering has sent; 0 if there is none. */
    int32_t steered_tick;
    int32_t held_keys[FS_CLIENT_HELD_KEYS_MAX];
    size_t held_key_count;

    bool has_watch; /* It is sent after each join. */
    fs_watch_message watch;

    fs_clocks clocks;
    double view_ticks; /* The view clock at the last poll, so that a frame shows one moment. */
    fs_pack_view rules;
    fs_mirror mirror;
    fs_own own;
    fs_hud hud;
    fs_predictor *predictor;  /* NULL unless the server's last welcome allows it. */
    int32_t past_corrections; /* Of the predictors before it. */
};

fs_client *fs_client_create(const fs_client_def *def, fs_transport transport, bool is_lean);
/* Opens the transport and joins, unless the def was bad. */
void fs_client_start(fs_client *client);
/* Sends `leave` first. */
void fs_client_destroy(fs_client *client);

/* The connection is made, so the join is only now on its way. */
void fs_client_opened(fs_client *client);
void fs_client_receive(fs_client *client, fs_bytes bytes);
/* The connection has ended, or could not be made. */
void fs_client_lose(fs_client *client, const char *message);
/* Moves the clocks on, and does what is due. Call it after giving it what has come. */
void fs_client_advance(fs_client *client);
/* When something is next due, on the transport's clock. */
double fs_client_deadline_s(const fs_client *client);
fs_client_state fs_client_state_of(const fs_client *client);

/* For the client's other files. */
void fs_client_read_clock(fs_client *client);
void fs_client_write(fs_client *client, fs_bytes frames);
void fs_client_write_message(fs_client *client, const fs_layout *layout, const void *message);
/* The predictor at the command tick, or NULL if it is not ready. */
fs_predictor *fs_client_prediction(fs_client *client);

#endif
