/* Asks a server's admin port, as an operator would. */
#ifndef FS_SUPPORT_ADMIN_CLIENT_H
#define FS_SUPPORT_ADMIN_CLIENT_H

#include "base/buffer.h"
#include "support/jwt.h"
#include "support/program.h"

typedef struct admin_answer {
    int status;
    const char *head;
    fs_bytes body; /* A NUL follows it. These two last until the next request. */
    json_t *json;  /* NULL if the body is not JSON. */
} admin_answer;

/* `serve --open` with an admin port, and JWT_SECRET for its secret. */
program *admin_serve(const char *flags);
/* Waits for a server to log its admin port. */
int admin_port_of(program *server);

/* `line` is such as "GET /rooms". The body is JSON with ' for ". The secret may be NULL. */
admin_answer admin_ask_with(int port, const char *secret, const char *line, const char *body);
#define admin_ask(server, line, body) admin_ask_with(admin_port_of(server), JWT_SECRET, line, body)

/* Fails unless the answer has that status, and all of the pattern's fields. */
json_t *admin_expect(admin_answer answer, int status, const char *pattern);
/* Asks until the answer has all of the pattern's fields. */
admin_answer admin_await(program *server, const char *line, const char *pattern);

/* One sample of a new scrape, such as "formshift_clients{role=\"player\"}". */
double admin_metric(program *server, const char *sample);

#endif
