/* All that one client sends, after a byte of options and a byte for the size of its pieces. The
 * answer must be the same as if it had come whole. */
#include "fuzz/fuzz.h"
#include "fuzz/server.h"

enum { IS_ON_LOOPBACK = 1, LISTS_ORIGINS = 2, IS_FULL = 4, WAITS_LONG = 8 };
enum { LONG_TICKS = (FS_SILENCE_S_MAX + 2) * FS_CORE_TICK_HZ_MIN };

static int answer_route(void *context, fs_text query, fs_buffer *body, fs_error *error)
{
    (void)context;
    fs_buffer_print(body, "{}");
    fs_error_set(error, "no \"%.*s\"", FS_QUOTE_ARGS(query));
    return query.size > 0 ? FS_HTTP_NOT_FOUND : FS_HTTP_OK;
}

static fs_site site_for(uint8_t options)
{
    static const char *const origins[] = {"https://game.example", "http://game.example:8080"};
    static const fs_web_file file = {"/page.js", "text/javascript", {(const uint8_t *)";", 1}};
    static const fs_route route = {"/route", "application/json", answer_route, NULL};
    return (fs_site){.files = &file,
                     .file_count = 1,
                     .routes = &route,
                     .route_count = 1,
                     .origins = {.allowed = origins,
                                 .allowed_count = options & LISTS_ORIGINS ? FS_COUNT(origins) : 0,
                                 .loopback_host = options & IS_ON_LOOPBACK ? "127.0.0.1" : NULL}};
}

/* The caller frees it. */
static fs_buffer answer_to(fs_bytes bytes, uint8_t options, size_t piece_size)
{
    fuzz_server server = {.gateway.site = site_for(options)};
    fs_core_def def = fuzz_server_def();
    def.limits.connections = options & IS_FULL ? 0 : 1;
    fuzz_server_start(&server, def);
    fuzz_peer_send(&server, &server.peers[0], bytes, piece_size);
    fuzz_server_run(&server, options & WAITS_LONG ? LONG_TICKS : 2);
    fuzz_server_stop(&server);
    return server.peers[0].received;
}

/* Nothing that the client sent may end a line of it, or steer a terminal. */
static void require_clean_head(fs_bytes answer)
{
    if (!fs_bytes_start_with(answer, "HTTP/"))
        return;
    fs_buffer bytes = {0};
    fs_http_head head;
    fs_error error = {"it is cut short"};
    fuzz_require(fs_http_collect(&bytes, &answer) == FS_HTTP_WHOLE &&
                     fs_http_parse_response(fs_buffer_bytes(&bytes), &head, &error),
                 "a response is malformed: %s", error.message);
    for (size_t i = 0; i < head.header_count; i++)
        fuzz_require(fs_text_is_clean(head.headers[i].value), "a header is not clean");
    fs_buffer_free(&bytes);
}

void fuzz_handshake(fs_bytes input)
{
    uint8_t options = fuzz_take_byte(&input);
    uint8_t piece_size = fuzz_take_byte(&input);
    fs_buffer whole = answer_to(input, options, 0);
    fs_buffer split = answer_to(input, options, piece_size + 1);
    fuzz_require(fs_text_compare(fuzz_text_of(fs_buffer_bytes(&whole)),
                                 fuzz_text_of(fs_buffer_bytes(&split))) == 0,
                 "the answer depends on how the bytes were split");
    require_clean_head(fs_buffer_bytes(&whole));
    fs_buffer_free(&whole);
    fs_buffer_free(&split);
}
