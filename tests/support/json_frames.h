/* Frames written and read as JSON, so that a test can say anything on the wire. */
#ifndef FS_SUPPORT_JSON_FRAMES_H
#define FS_SUPPORT_JSON_FRAMES_H

#include "base/buffer.h"
#include "support/objects.h"

/* The bytes of a string literal, which may hold NULs. */
#define LITERAL_BYTES(literal)                                                                     \
    {                                                                                              \
        (const uint8_t *)(literal), sizeof(literal) - 1                                            \
    }

/* Each appends one frame. */
void json_frames_append(fs_buffer *out, const char *pattern);
void json_frames_append_payload(fs_buffer *out, fs_bytes payload);

/* Fails the test unless these are whole frames within the limit. Binary data becomes null. */
json_t *json_frames_read(fs_bytes frames);
json_t *json_frames_read_payload(fs_bytes payload);

#endif
