/* A client with no socket: the server's bytes go in, and the callbacks come out. */
#ifndef FS_CLIENT_SESSION_H
#define FS_CLIENT_SESSION_H

#include "client/dictionary.h"

/* Zero-initialise it, and set the callbacks of `def`. */
typedef struct fs_session {
    fs_client_def def;
    fs_client_state state;
    fs_label error_code;
    fs_error error;

    int32_t entity;
    int32_t tick;
    int32_t tick_hz;
    fs_label match;
    fs_label resume_token;
    fs_phrase result;
    fs_buffer rules;    /* msgpack, shaped like a pack. */
    bool has_all_rules; /* So the next part starts those of a reload. */
    fs_label *forms;
    size_t form_count;
    uint64_t frames_received;
    uint64_t bytes_received;

    fs_buffer unread;
    fs_decoder decoder;
    fs_dictionary dictionary;
    /* The items of private frames wait here, to be put back among the tick's shared events. */
    fs_buffer private_items;
    size_t private_bytes_done;
    fs_decoder private_decoder;
    int64_t shared_events_done;
} fs_session;

void fs_session_free(fs_session *session);
void fs_session_receive(fs_session *session, fs_bytes bytes);
/* The first reason given is the one kept. */
void fs_session_close(fs_session *session, const char *code, const char *message);

#endif
