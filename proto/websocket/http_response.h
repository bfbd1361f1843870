/* Reads an HTTP response as it arrives, whether its body has a length, comes in chunks or runs
 * until the connection closes. */
#ifndef FS_WEBSOCKET_HTTP_RESPONSE_H
#define FS_WEBSOCKET_HTTP_RESPONSE_H

#include "base/buffer.h"

/* Zero-initialise it. */
typedef struct fs_http_response {
    int status;     /* 0 until the head is whole. */
    fs_buffer body; /* What has come so far. The caller may take from its front. */
    bool is_whole;
    void *parser;
} fs_http_response;

/* No bytes at all mean that the connection has closed. */
bool fs_http_response_read(fs_http_response *response, fs_bytes bytes, fs_error *error);
void fs_http_response_free(fs_http_response *response);

#endif
