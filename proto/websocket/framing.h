/* WebSocket messages to and from bytes, for either side, with no I/O. */
#ifndef FS_WEBSOCKET_FRAMING_H
#define FS_WEBSOCKET_FRAMING_H

#include "base/buffer.h"

/* The numbers are the opcodes. */
typedef enum fs_websocket_kind {
    FS_WEBSOCKET_NOTHING = 0,
    FS_WEBSOCKET_BINARY = 2,
    FS_WEBSOCKET_CLOSE = 8,
    FS_WEBSOCKET_PING = 9,
    FS_WEBSOCKET_PONG = 10,
    FS_WEBSOCKET_FAULT = 16,
} fs_websocket_kind;

typedef enum fs_close_code {
    FS_CLOSE_NONE = 0,
    FS_CLOSE_NORMAL = 1000,
    FS_CLOSE_GOING_AWAY = 1001,
    FS_CLOSE_PROTOCOL_ERROR = 1002,
    FS_CLOSE_NOT_BINARY = 1003,
    FS_CLOSE_REFUSED = 1008,
    FS_CLOSE_TOO_LARGE = 1009,
} fs_close_code;

typedef enum fs_websocket_side { FS_WEBSOCKET_SERVER, FS_WEBSOCKET_CLIENT } fs_websocket_side;

typedef struct fs_websocket_message {
    fs_websocket_kind kind;
    /* Until the next read. A binary message comes as a frame, with its length prefix. */
    fs_bytes bytes;
    int close_code; /* What a close gave, or what a fault calls for. */
} fs_websocket_message;

/* Zero-initialise it. It holds memory only while part of a message has come. */
typedef struct fs_websocket_reader {
    struct fs_websocket_progress *progress;
    size_t fragments; /* Read, with more of their message to come. The caller may reset it. */
} fs_websocket_reader;

/* Call it until it gives nothing, by when it has taken all of `in`. Read no more after a fault,
 * which sets the error, or a close. `side` is the reader's own. */
fs_websocket_message fs_websocket_read(fs_websocket_reader *reader, fs_websocket_side side,
                                       fs_bytes *in, fs_error *error);
void fs_websocket_reader_free(fs_websocket_reader *reader);

/* Each appends one message. `side` is the writer's own. */
void fs_websocket_write(fs_buffer *out, fs_websocket_side side, fs_websocket_kind kind,
                        fs_bytes payload);
void fs_websocket_write_close(fs_buffer *out, fs_websocket_side side, int code, const char *reason);
/* Appends a message for each of these whole frames. */
void fs_websocket_write_frames(fs_buffer *out, fs_websocket_side side, fs_bytes frames);

#endif
