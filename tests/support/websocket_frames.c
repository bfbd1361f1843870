#include "support/websocket_frames.h"

#include <stdio.h>
#include <stdlib.h>

#include "wire/frame.h"

enum { SHORT_BYTES_MAX = 125 };

void ws_append(fs_buffer *out, int first_byte, fs_bytes payload)
{
    static const uint8_t mask[] = {0x37, 0xfa, 0x21, 0x3d};
    size_t width = payload.size > UINT16_MAX ? 8 : payload.size > SHORT_BYTES_MAX ? 2 : 0;
    size_t length = width == 8 ? 127 : width == 2 ? 126 : payload.size;
    fs_buffer_append(out, (uint8_t[]){(uint8_t)first_byte, (uint8_t)(0x80 | length)}, 2);
    fs_put_big_endian(fs_buffer_extend(out, width), width, payload.size);
    fs_buffer_append(out, mask, sizeof mask);
    for (size_t i = 0; i < payload.size; i++)
        *fs_buffer_extend(out, 1) = payload.data[i] ^ mask[i % sizeof mask];
}

void ws_append_json(fs_buffer *out, const char *pattern)
{
    fs_buffer frame = {0};
    json_frames_append(&frame, pattern);
    fs_bytes payload = fs_buffer_bytes(&frame);
    fs_bytes_skip(&payload, FS_FRAME_PREFIX_BYTES);
    ws_append(out, WS_FINAL | WS_BINARY, payload);
    fs_buffer_free(&frame);
}

static json_t *control_of(int opcode, fs_bytes payload)
{
    ck_assert_uint_le(payload.size, SHORT_BYTES_MAX);
    if (opcode == WS_CLOSE) {
        size_t width = payload.size > 0 ? 2 : 0;
        return json_pack("{s:s, s:i, s:s%}", "ws", "close", "code",
                         (int)fs_get_big_endian(payload.data, width), "reason",
                         payload.data + width, payload.size - width);
    }
    ck_assert(opcode == WS_PING || opcode == WS_PONG);
    char hex[2 * SHORT_BYTES_MAX + 1] = "";
    for (size_t i = 0; i < payload.size; i++)
        snprintf(hex + 2 * i, 3, "%02x", payload.data[i]);
    return json_pack("{s:s, s:s}", "ws", opcode == WS_PING ? "ping" : "pong", "hex", hex);
}

json_t *ws_take(fs_bytes *in)
{
    if (in->size < 2)
        return NULL;
    int opcode = in->data[0] - WS_FINAL;
    if (in->data[1] > 126)
        ck_abort_msg("the frame is masked, or over 64 KiB");
    size_t header = in->data[1] == 126 ? 4 : 2;
    if (in->size < header)
        return NULL;
    fs_bytes payload = {in->data + header,
                        header == 4 ? (size_t)fs_get_big_endian(in->data + 2, 2) : in->data[1]};
    if (in->size < header + payload.size)
        return NULL;
    ck_assert((header == 4) == (payload.size > SHORT_BYTES_MAX));
    fs_bytes_skip(in, header + payload.size);
    return opcode == WS_BINARY ? json_frames_read_payload(payload)
                               : object_keep(control_of(opcode, payload));
}

void ws_append_pong(fs_buffer *out, const json_t *ping)
{
    uint8_t payload[SHORT_BYTES_MAX];
    size_t size = 0;
    for (const char *hex = object_text(ping, "hex"); *hex; hex += 2)
        payload[size++] = (uint8_t)strtol((char[]){hex[0], hex[1], '\0'}, NULL, 16);
    ws_append(out, WS_FINAL | WS_PONG, (fs_bytes){payload, size});
}
