/* The syntax of HTTP requests and responses. Only the http*.c files know the parser. */
#ifndef FS_WEBSOCKET_HTTP_H
#define FS_WEBSOCKET_HTTP_H

#include "base/buffer.h"

enum { FS_HTTP_HEAD_BYTES_MAX = 16 * 1024, FS_HTTP_HEADERS_MAX = 100 };

enum {
    FS_HTTP_SWITCHING_PROTOCOLS = 101,
    FS_HTTP_OK = 200,
    FS_HTTP_BAD_REQUEST = 400,
    FS_HTTP_UNAUTHORIZED = 401,
    FS_HTTP_FORBIDDEN = 403,
    FS_HTTP_NOT_FOUND = 404,
    FS_HTTP_BAD_METHOD = 405,
    FS_HTTP_TIMEOUT = 408,
    FS_HTTP_BODY_TOO_LARGE = 413,
    FS_HTTP_UPGRADE_REQUIRED = 426,
    FS_HTTP_HEADERS_TOO_LARGE = 431,
    FS_HTTP_SERVER_ERROR = 500,
    FS_HTTP_UNAVAILABLE = 503,
};

typedef enum fs_http_progress {
    FS_HTTP_WHOLE,
    FS_HTTP_PARTIAL,
    FS_HTTP_TOO_LARGE
} fs_http_progress;

typedef struct fs_http_header {
    fs_text name;
    fs_text value;
} fs_http_header;

/* It points into the bytes that were parsed. */
typedef struct fs_http_head {
    const char *method; /* These three are a request's. */
    fs_text path;       /* Without the query. */
    fs_text query;      /* Without its `?`, and not decoded. */
    int status;         /* A response's. */
    bool is_version_1_1;
    fs_http_header headers[FS_HTTP_HEADERS_MAX];
    size_t header_count;
} fs_http_head;

/* Moves bytes from the front of `in` to `head`, as far as the empty line that ends a head. */
fs_http_progress fs_http_collect(fs_buffer *head, fs_bytes *in);
bool fs_http_parse_request(fs_bytes bytes, fs_http_head *head, fs_error *error);
bool fs_http_parse_response(fs_bytes bytes, fs_http_head *head, fs_error *error);
/* Appends as much of the body as `request` holds after its head, whether sized or in chunks. */
bool fs_http_parse_body(fs_bytes request, fs_buffer *body, bool *is_whole, fs_error *error);
/* Appends one segment of a path, with each %XX decoded. False if an escape is malformed. */
bool fs_http_decode_segment(fs_text segment, fs_buffer *out);

/* Case matters in neither names nor tokens. */
size_t fs_http_count(const fs_http_head *head, const char *name);
/* The first of that name. Its bytes are NULL if there is none. */
fs_text fs_http_value(const fs_http_head *head, const char *name);
/* Whether any header of that name has the token in its list. */
bool fs_http_lists(const fs_http_head *head, const char *name, const char *token);

/* A response's head is these two, with any other headers between. The connection then closes. */
void fs_http_begin_response(fs_buffer *out, int status);
void fs_http_end_response_head(fs_buffer *out, const char *content_type, uint64_t body_bytes);

#endif
