/* The answer to each HTTP request, with no I/O: a file, a route, an upgrade or a refusal. */
#ifndef FS_IO_ROUTES_H
#define FS_IO_ROUTES_H

#include "core/core.h"
#include "io/origins.h"
#include "io/web_file.h"
#include "websocket/http.h"

/* A path whose body is made for each request. Only the site's own pages may ask for it. */
typedef struct fs_route {
    const char *path;
    const char *content_type;
    /* Returns the status. Any but FS_HTTP_OK comes with an error. */
    int (*answer)(void *context, fs_text query, fs_buffer *body, fs_error *error);
    void *context;
} fs_route;

typedef struct fs_site {
    fs_core *core;
    const fs_web_file *files;
    size_t file_count;
    fs_origins origins;
    const fs_route *routes;
    size_t route_count;
} fs_site;

/* Zero-initialise it, and free `start`. */
typedef struct fs_response {
    int status;
    fs_buffer start;
    fs_bytes file; /* It follows `start`, and lasts as long as the site. */
    bool omits_body;
    bool is_for_handshake;
    fs_error refusal; /* Empty unless it is one. */
} fs_response;

/* With a reason to be `unavailable`, it allows only an upgrade, over which the client is told. */
void fs_routes_answer(const fs_site *site, fs_bytes head, const char *unavailable,
                      fs_response *response);
void fs_routes_refuse(fs_response *response, int status, const char *format, ...) FS_PRINTF(3);

#endif
