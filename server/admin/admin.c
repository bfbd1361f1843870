#include "admin/admin.h"

#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>
#include <time.h>

#include "admin/health.h"
#include "admin/matches.h"
#include "admin/metrics.h"
#include "admin/rooms.h"
#include "core/secrets.h"
#include "core/ticket.h"
#include "io/log.h"

enum { PATIENCE_MS = 10000 };

struct fs_admin {
    fs_admin_def def;
    fs_exchanges exchanges;
    fs_match_fetches fetches;
    int64_t started_unix_s;
    uint64_t next_warning_ns;
};

static void answer_probe(const fs_admin_request *request,
                         int (*judge)(const fs_server_status *, json_t **))
{
    fs_server_status status = fs_controls_status(request->controls);
    json_t *body;
    int http_status = judge(&status, &body);
    fs_exchange_answer_json(request->exchange, http_status, body);
}

static void give_health(const fs_admin_request *request)
{
    answer_probe(request, fs_health_of);
}

static void give_readiness(const fs_admin_request *request)
{
    answer_probe(request, fs_readiness_of);
}

static void give_metrics(const fs_admin_request *request)
{
    fs_server_status status = fs_controls_status(request->controls);
    fs_process_use process = fs_process_use_now();
    fs_buffer text = {0};
    fs_metrics_write(&text, &status, &process, request->admin->started_unix_s);
    fs_exchange_answer(request->exchange, FS_HTTP_OK, FS_METRICS_CONTENT_TYPE,
                       fs_buffer_bytes(&text));
    fs_buffer_free(&text);
}

#define DRAIN_FIELDS(FIELD) FIELD(INT, seconds, .max = FS_DRAIN_S_MAX)

typedef struct drain_arguments {
    DRAIN_FIELDS(FS_DECLARE)
} drain_arguments;

static FS_DEFINE_LAYOUT(drain_layout, drain_arguments, (.name = "drain"),
                        DRAIN_FIELDS(FS_DESCRIBE));

static void drain(const fs_admin_request *request)
{
    drain_arguments arguments = {0};
    if (!fs_admin_take_arguments(request, drain_layout(), &arguments))
        return;
    if (arguments.seconds == FS_ABSENT)
        fs_log("admin: asked for a drain");
    else
        fs_log("admin: asked for a drain of at most %" PRId32 " s", arguments.seconds);
    fs_controls_drain(request->controls, fs_given_or(arguments.seconds, -1));
    fs_exchange_answer_json(request->exchange, FS_HTTP_OK, json_pack("{s:b}", "draining", true));
}

static void give_match(const fs_admin_request *request)
{
    fs_match_fetch_summary(&request->admin->fetches, request->exchange, request->subject);
}

static void give_match_file(const fs_admin_request *request)
{
    fs_match_fetch_file(&request->admin->fetches, request->exchange, request->subject);
}

typedef struct route {
    const char *method;
    const char *path; /* A * stands for the subject. */
    void (*answer)(const fs_admin_request *request);
    bool is_public;
} route;

static const route routes[] = {
    {"GET", "/healthz", give_health, true},
    {"GET", "/readyz", give_readiness, true},
    {"GET", "/metrics", give_metrics, true},
    {"GET", "/rooms", fs_admin_list_rooms, false},
    {"GET", "/rooms/*", fs_admin_show_room, false},
    {"POST", "/rooms/*/kick", fs_admin_kick, false},
    {"POST", "/rooms/*/end", fs_admin_end_room, false},
    {"POST", "/drain", drain, false},
    {"GET", "/matches/*.fsr", give_match_file, false},
    {"GET", "/matches/*", give_match, false},
};

static bool fits(fs_text path, const char *pattern, fs_text *subject)
{
    const char *star = strchr(pattern, '*');
    *subject = (fs_text){0};
    if (!star)
        return fs_text_is(path, pattern);
    size_t before = (size_t)(star - pattern);
    size_t after = strlen(star + 1);
    if (path.size <= before + after)
        return false;
    *subject = (fs_text){path.bytes + before, path.size - before - after};
    return memcmp(path.bytes, pattern, before) == 0 &&
           memcmp(subject->bytes + subject->size, star + 1, after) == 0 &&
           !memchr(subject->bytes, '/', subject->size);
}

static const route *find_route(fs_text path, fs_text *subject)
{
    for (size_t i = 0; i < FS_COUNT(routes); i++)
        if (fits(path, routes[i].path, subject))
            return &routes[i];
    return NULL;
}

/* Absent if there is none. */
static fs_text bearer_token_of(const fs_http_head *head)
{
    static const char scheme[] = "Bearer ";
    size_t start = sizeof scheme - 1;
    fs_text value = fs_http_value(head, "Authorization");
    if (value.size < start || strncasecmp(value.bytes, scheme, start) != 0)
        return (fs_text){0};
    while (start < value.size && value.bytes[start] == ' ')
        start++;
    return (fs_text){value.bytes + start, value.size - start};
}

/* Or else it refuses the request. */
static bool admit(fs_admin *admin, fs_exchange *exchange, const fs_http_head *head)
{
    if (admin->def.secrets.current.size == 0) {
        fs_exchange_refuse(exchange, FS_HTTP_FORBIDDEN, "no_secret",
                           "the API is off, because the server has no secret; start it with "
                           "--secret-file FILE, or with FORMSHIFT_SECRET set");
        return false;
    }
    fs_text token = bearer_token_of(head);
    if (token.bytes && fs_secret_pair_has(&admin->def.secrets, token))
        return true;
    const char *reason = token.bytes ? "the secret is wrong"
                                     : "expected the header \"Authorization: Bearer SECRET\"";
    if (uv_hrtime() >= admin->next_warning_ns) {
        admin->next_warning_ns = uv_hrtime() + FS_WARNING_GAP_NS;
        fs_log_with(FS_LOG_WARNING, (fs_log_fields){.code = "unauthorized"},
                    "admin: refused a request: %s", reason);
    }
    fs_exchange_add_header(exchange, "WWW-Authenticate", "Bearer");
    fs_exchange_refuse(exchange, FS_HTTP_UNAUTHORIZED, "unauthorized", "%s", reason);
    return false;
}

static void follow(fs_admin *admin, const route *way, fs_exchange *exchange, fs_text subject,
                   fs_bytes body)
{
    fs_buffer decoded = {0};
    if (fs_http_decode_segment(subject, &decoded))
        way->answer(&(fs_admin_request){.admin = admin,
                                        .loop = admin->exchanges.loop,
                                        .controls = admin->def.controls,
                                        .exchange = exchange,
                                        .subject = {(const char *)decoded.data, decoded.size},
                                        .body = body});
    else
        fs_exchange_refuse(exchange, FS_HTTP_BAD_REQUEST, "bad_request",
                           "expected two hex digits after each %% in the path");
    fs_buffer_free(&decoded);
}

static void handle(void *context, fs_exchange *exchange, const fs_http_head *head, fs_bytes body)
{
    fs_admin *admin = context;
    fs_text subject;
    const route *way = find_route(head->path, &subject);
    const char *method = strcmp(head->method, "HEAD") == 0 ? "GET" : head->method;
    if (!way) {
        fs_exchange_refuse(exchange, FS_HTTP_NOT_FOUND, "not_found",
                           "there is nothing at %.*s; try /healthz, /readyz, /metrics or /rooms",
                           FS_QUOTE_ARGS(head->path));
    } else if (strcmp(method, way->method) != 0) {
        fs_exchange_add_header(exchange, "Allow",
                               strcmp(way->method, "GET") == 0 ? "GET, HEAD" : way->method);
        fs_exchange_refuse(exchange, FS_HTTP_BAD_METHOD, "bad_method", "expected %s, got %s",
                           way->method, head->method);
    } else if (strcmp(method, "POST") == 0 && head->query.size > 0) {
        fs_exchange_refuse(exchange, FS_HTTP_BAD_REQUEST, "bad_request",
                           "expected the arguments as JSON in the body, not as a query");
    } else if (way->is_public || admit(admin, exchange, head)) {
        follow(admin, way, exchange, subject, body);
    }
}

fs_admin *fs_admin_start(uv_loop_t *loop, const fs_admin_def *def, fs_error *error)
{
    fs_admin *admin = fs_alloc(sizeof *admin);
    *admin =
        (fs_admin){.def = *def,
                   .exchanges = {.handle = handle, .context = admin, .patience_ms = PATIENCE_MS},
                   .fetches = {.loop = loop, .database = def->database},
                   .started_unix_s = (int64_t)time(NULL)};
    if (!fs_exchanges_start(&admin->exchanges, loop, def->host, def->port, error)) {
        free(admin);
        fs_error_prepend(error, "the admin port: ");
        return NULL;
    }
    bool is_ipv6 = strchr(def->host, ':') != NULL;
    fs_log("the admin port is http://%s%s%s:%" PRId32, is_ipv6 ? "[" : "", def->host,
           is_ipv6 ? "]" : "", fs_listener_port(admin->exchanges.listener));
    return admin;
}

void fs_admin_stop(fs_admin *admin)
{
    fs_exchanges_stop(&admin->exchanges);
}

void fs_admin_free(fs_admin *admin)
{
    free(admin);
}
