/* A request to the admin port, once its route is known. */
#ifndef FS_ADMIN_REQUEST_H
#define FS_ADMIN_REQUEST_H

#include "admin/exchange.h"
#include "io/controls.h"

typedef struct fs_admin_request {
    struct fs_admin *admin;
    uv_loop_t *loop;
    fs_controls *controls;
    fs_exchange *exchange;
    fs_text subject; /* The room or match in the path, decoded. It lasts for the call. */
    fs_bytes body;
} fs_admin_request;

/* Reads the body, which may be empty, into fields that are numbers or hold their own text. Or else
 * it refuses the request and is false, as for a misspelt key, which would change what is done. */
bool fs_admin_take_arguments(const fs_admin_request *request, const fs_layout *layout,
                             void *arguments);

#endif
