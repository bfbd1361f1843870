/* This uses wslay's frame layer. Its event layer would hold 8 KiB for every connection, allocate
 * for every message sent, and close on a fault before the `error` could go. */
#include "websocket/framing.h"

#include <assert.h>
#include <openssl/rand.h>
#include <stdlib.h>
#include <string.h>
#include <wslay/wslay.h>

#include "wire/frame.h"

enum {
    HEADER_BYTES = 2,
    LONG_LENGTH_BYTES = 2,
    MASK_BYTES = 4,
    CODE_BYTES = 2,
    SHORT_PAYLOAD_BYTES_MAX = 125,
    HAS_LONG_LENGTH = 126,
    IS_FINAL = 0x80,
    IS_MASKED = 0x80,
};

typedef struct fs_websocket_progress {
    wslay_frame_context_ptr parser;
    fs_bytes *in;
    size_t held_bytes;    /* Given to the parser, and not yet part of a whole frame. */
    size_t awaited_bytes; /* Of this frame's payload; 0 between frames. */
    bool is_inside_message;
    fs_buffer message;
    uint8_t control[SHORT_PAYLOAD_BYTES_MAX];
} progress;

static size_t header_size(size_t payload_size, bool is_masked)
{
    return HEADER_BYTES + (payload_size > SHORT_PAYLOAD_BYTES_MAX ? LONG_LENGTH_BYTES : 0) +
           (is_masked ? MASK_BYTES : 0);
}

static ssize_t feed_parser(uint8_t *into, size_t room, int flags, void *context)
{
    (void)flags;
    progress *self = context;
    size_t size = self->in->size < room ? self->in->size : room;
    if (size == 0)
        return -1;
    memcpy(into, self->in->data, size);
    fs_bytes_skip(self->in, size);
    self->held_bytes += size;
    return (ssize_t)size;
}

static progress *start_reading(void)
{
    static const struct wslay_frame_callbacks callbacks = {.recv_callback = feed_parser};
    progress *self = fs_alloc(sizeof *self);
    if (wslay_frame_context_init(&self->parser, &callbacks, self) != 0)
        abort();
    return self;
}

void fs_websocket_reader_free(fs_websocket_reader *reader)
{
    if (!reader->progress)
        return;
    wslay_frame_context_free(reader->progress->parser);
    fs_buffer_free(&reader->progress->message);
    free(reader->progress);
    reader->progress = NULL;
}

#define FAULT(code, ...)                                                                           \
    (fs_error_set(error, __VA_ARGS__),                                                             \
     (fs_websocket_message){.kind = FS_WEBSOCKET_FAULT, .close_code = FS_CLOSE_##code})

static fs_websocket_message begin_data_frame(progress *self, const struct wslay_frame_iocb *frame,
                                             fs_error *error)
{
    if (frame->opcode == WSLAY_TEXT_FRAME)
        return FAULT(NOT_BINARY, "got a text message; expected a binary one that holds msgpack");
    if ((frame->opcode == WSLAY_CONTINUATION_FRAME) != self->is_inside_message)
        return FAULT(PROTOCOL_ERROR, "%s",
                     self->is_inside_message ? "a WebSocket message began inside another"
                                             : "a WebSocket fragment continues no message");
    if (!self->is_inside_message) {
        self->message.size = 0;
        fs_buffer_extend(&self->message, FS_FRAME_PREFIX_BYTES);
        self->is_inside_message = true;
    }
    uint64_t size = self->message.size - FS_FRAME_PREFIX_BYTES + frame->payload_length;
    if (size > FS_FRAME_BYTES_MAX)
        return FAULT(TOO_LARGE, "the message is at least %llu bytes; the limit is %d",
                     (unsigned long long)size, FS_FRAME_BYTES_MAX);
    return (fs_websocket_message){0};
}

static fs_websocket_message begin_frame(progress *self, fs_websocket_side side,
                                        const struct wslay_frame_iocb *frame, fs_error *error)
{
    if (frame->rsv != WSLAY_RSV_NONE)
        return FAULT(PROTOCOL_ERROR, "a WebSocket frame has a reserved bit set");
    if (frame->mask != (side == FS_WEBSOCKET_SERVER))
        return FAULT(PROTOCOL_ERROR, "%s",
                     frame->mask ? "a server's WebSocket frames must not be masked"
                                 : "a client's WebSocket frames must be masked");
    if (frame->opcode <= WSLAY_BINARY_FRAME)
        return begin_data_frame(self, frame, error);
    if (frame->opcode < WSLAY_CONNECTION_CLOSE || frame->opcode > WSLAY_PONG)
        return FAULT(PROTOCOL_ERROR, "a WebSocket frame has the unknown opcode %d", frame->opcode);
    return (fs_websocket_message){0};
}

static fs_websocket_message read_close(fs_bytes payload, fs_error *error)
{
    int code = payload.size >= CODE_BYTES ? (int)fs_get_big_endian(payload.data, CODE_BYTES) : 0;
    bool may_be_sent = (code >= 1000 && code <= 1003) || (code >= 1007 && code <= 1014) ||
                       (code >= 3000 && code <= 4999);
    if (payload.size > 0 && !may_be_sent)
        return FAULT(PROTOCOL_ERROR, "a WebSocket close has no valid code");
    return (fs_websocket_message){.kind = FS_WEBSOCKET_CLOSE, .close_code = code};
}

static fs_websocket_message end_frame(progress *self, const struct wslay_frame_iocb *frame,
                                      fs_error *error)
{
    fs_bytes control = {self->control, (size_t)frame->payload_length};
    self->held_bytes -= header_size(control.size, frame->mask) + control.size;
    if (frame->opcode == WSLAY_CONNECTION_CLOSE)
        return read_close(control, error);
    if (wslay_is_ctrl_frame(frame->opcode))
        return (fs_websocket_message){.kind = (fs_websocket_kind)frame->opcode, .bytes = control};
    if (!frame->fin)
        return (fs_websocket_message){0};
    self->is_inside_message = false;
    fs_put_big_endian(self->message.data, FS_FRAME_PREFIX_BYTES,
                      self->message.size - FS_FRAME_PREFIX_BYTES);
    return (fs_websocket_message){.kind = FS_WEBSOCKET_BINARY,
                                  .bytes = fs_buffer_bytes(&self->message)};
}

/* The parser gives each frame in one or more pieces. */
static fs_websocket_message take_piece(progress *self, fs_websocket_side side,
                                       const struct wslay_frame_iocb *piece, fs_error *error)
{
    if (self->awaited_bytes == 0) {
        fs_websocket_message fault = begin_frame(self, side, piece, error);
        if (fault.kind == FS_WEBSOCKET_FAULT)
            return fault;
        self->awaited_bytes = (size_t)piece->payload_length;
    }
    if (wslay_is_ctrl_frame(piece->opcode))
        memcpy(self->control + (piece->payload_length - self->awaited_bytes), piece->data,
               piece->data_length);
    else
        fs_buffer_append(&self->message, piece->data, piece->data_length);
    self->awaited_bytes -= piece->data_length;
    return self->awaited_bytes == 0 ? end_frame(self, piece, error) : (fs_websocket_message){0};
}

fs_websocket_message fs_websocket_read(fs_websocket_reader *reader, fs_websocket_side side,
                                       fs_bytes *in, fs_error *error)
{
    if (!reader->progress)
        reader->progress = start_reading();
    progress *self = reader->progress;
    self->in = in;
    struct wslay_frame_iocb piece;
    ssize_t status;
    while ((status = wslay_frame_recv(self->parser, &piece)) >= 0) {
        fs_websocket_message message = take_piece(self, side, &piece, error);
        if (message.kind != FS_WEBSOCKET_NOTHING)
            return message;
        reader->fragments += self->awaited_bytes == 0;
    }
    if (status != WSLAY_ERR_WANT_READ)
        return FAULT(PROTOCOL_ERROR, "a WebSocket frame's length is not in its shortest form, or a "
                                     "control frame is fragmented or over 125 bytes");
    if (self->held_bytes == 0 && !self->is_inside_message)
        fs_websocket_reader_free(reader);
    return (fs_websocket_message){0};
}

/* Many at a time, since each call of RAND_bytes costs a system call and more. */
static void draw_mask(uint8_t *mask)
{
    static _Thread_local uint8_t masks[64][MASK_BYTES];
    static _Thread_local size_t left;
    if (left == 0) {
        if (RAND_bytes((uint8_t *)masks, sizeof masks) != 1)
            abort();
        left = sizeof masks / sizeof *masks;
    }
    memcpy(mask, masks[--left], MASK_BYTES);
}

/* wslay writes only through a context, and this runs for every frame to every client. */
void fs_websocket_write(fs_buffer *out, fs_websocket_side side, fs_websocket_kind kind,
                        fs_bytes payload)
{
    assert(payload.size <= FS_FRAME_BYTES_MAX);
    bool is_masked = side == FS_WEBSOCKET_CLIENT;
    bool is_long = payload.size > SHORT_PAYLOAD_BYTES_MAX;
    uint8_t *header = fs_buffer_extend(out, header_size(payload.size, is_masked));
    header[0] = (uint8_t)(IS_FINAL | kind);
    header[1] = (uint8_t)((is_masked ? IS_MASKED : 0) | (is_long ? HAS_LONG_LENGTH : payload.size));
    if (is_long)
        fs_put_big_endian(header + HEADER_BYTES, LONG_LENGTH_BYTES, payload.size);
    fs_buffer_append(out, payload.data, payload.size);
    if (!is_masked)
        return;
    uint8_t *mask = out->data + out->size - payload.size - MASK_BYTES;
    draw_mask(mask);
    for (size_t i = 0; i < payload.size; i++)
        mask[MASK_BYTES + i] ^= mask[i % MASK_BYTES];
}

void fs_websocket_write_close(fs_buffer *out, fs_websocket_side side, int code, const char *reason)
{
    uint8_t payload[SHORT_PAYLOAD_BYTES_MAX + 1];
    size_t size = CODE_BYTES + strlen(reason);
    assert(size <= SHORT_PAYLOAD_BYTES_MAX);
    fs_put_big_endian(payload, CODE_BYTES, (uint64_t)code);
    memcpy(payload + CODE_BYTES, reason, strlen(reason) + 1);
    fs_websocket_write(out, side, FS_WEBSOCKET_CLOSE,
                       (fs_bytes){payload, code == FS_CLOSE_NONE ? 0 : size});
}

void fs_websocket_write_frames(fs_buffer *out, fs_websocket_side side, fs_bytes frames)
{
    fs_bytes payload = {0};
    fs_error unused;
    while (fs_frame_take(&frames, &payload, &unused) == FS_FRAME_WHOLE)
        fs_websocket_write(out, side, FS_WEBSOCKET_BINARY, payload);
    assert(frames.size == 0);
}
