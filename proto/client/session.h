/* Reads the server's stream: its bytes go in, and callbacks come out for each whole tick. */
#ifndef FS_CLIENT_SESSION_H
#define FS_CLIENT_SESSION_H

#include "client/dictionary.h"
#include "wire/messages.h"

/* What a server may make a client hold of a tick, a snapshot or the rules. A pack may be this
 * large. */
enum { FS_HELD_BYTES_MAX = 64 * 1024 * 1024 };

/* What a whole client needs beyond the callbacks of its def. Each is given the def's `user`. */
typedef struct fs_session_hooks {
    void (*on_welcome)(void *user);
    void (*on_rules)(void *user, fs_bytes rules);
    void (*on_snapshot_start)(void *user);
    void (*on_joined)(void *user);
    void (*on_ping)(void *user, int32_t id);
    void (*on_pong)(void *user, const fs_pong_message *pong);
    void (*on_draining)(void *user, int32_t seconds);
    void (*on_prediction_rules)(void *user, fs_bytes rules);
    void (*on_own_state)(void *user, fs_bytes state);
    /* Sees each frame first, and gives what to read in its place. No bytes skips it. */
    fs_bytes (*sift)(void *user, fs_bytes frame);
} fs_session_hooks;

/* Zero-initialise it, and set the callbacks of `def`. */
typedef struct fs_session {
    fs_client_def def;
    fs_session_hooks hooks; /* Any may be NULL. */
    fs_client_state state;  /* Of this connection, so never FS_CLIENT_RESUMING. */
    fs_label error_code;
    fs_error error;

    fs_welcome_message welcome; /* Numbers that it lacked are 0, but `has_snapshot` is then true. */
    fs_arena welcome_text;
    bool is_welcomed;
    int32_t entity;
    int32_t tick; /* The last received whole. */
    int32_t tick_hz;
    fs_label match;
    fs_label resume_token;
    fs_phrase result;
    fs_buffer rules;    /* msgpack, shaped like a pack. */
    bool has_all_rules; /* So the next part starts those of a reload. */
    fs_buffer prediction_rules;
    fs_label *forms;
    size_t form_count;
    uint64_t frames_received;
    uint64_t bytes_received;

    fs_buffer unread;
    fs_decoder decoder;
    fs_dictionary dictionary;
    /* The frames of a tick or snapshot wait here for its last. */
    fs_buffer early_rows; /* Of a snapshot, or of what a tick brings into view. */
    fs_buffer early_events;
    fs_decoder early_decoder;
    /* The items of private frames wait here, to be put back among the tick's shared events. */
    fs_buffer private_items;
    size_t private_bytes_done;
    fs_decoder private_decoder;
    int64_t shared_events_done;
} fs_session;

void fs_session_free(fs_session *session);
/* Makes it ready for another connection. It forgets all but its welcome, forms and last tick. */
void fs_session_restart(fs_session *session);
void fs_session_receive(fs_session *session, fs_bytes bytes);
/* The first reason given is the one kept. */
void fs_session_close(fs_session *session, const char *code, const char *message);

#endif
