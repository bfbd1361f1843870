#include "io/routes.h"

#include <stdarg.h>
#include <stdio.h>

#include "core/listing.h"
#include "websocket/key.h"

static const char policy[] =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'";

static void begin_head(fs_response *response, int status)
{
    response->status = status;
    fs_http_begin_response(&response->start, status);
}

static void end_head(fs_response *response, const char *content_type, size_t size)
{
    fs_buffer_print(&response->start, "Content-Security-Policy: %s\r\n", policy);
    fs_http_end_response_head(&response->start, content_type, size);
}

void fs_routes_refuse(fs_response *response, int status, const char *format, ...)
{
    char *reason = response->refusal.message;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof response->refusal.message, format, arguments);
    va_end(arguments);
    fs_string_make_clean(reason);
    begin_head(response, status);
    if (status == FS_HTTP_BAD_METHOD)
        fs_buffer_print(&response->start, "Allow: GET, HEAD\r\n");
    if (status == FS_HTTP_UPGRADE_REQUIRED)
        fs_buffer_print(&response->start, "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n");
    end_head(response, "text/plain; charset=utf-8", strlen(reason) + 1);
    if (!response->omits_body)
        fs_buffer_print(&response->start, "%s\n", reason);
}

static bool check_handshake(const fs_http_head *request, fs_error *error)
{
    static const char *const needed_once[] = {"Host", "Sec-WebSocket-Key"};
    if (!fs_http_lists(request, "Upgrade", "websocket"))
        return fs_fail(error, "expected \"Upgrade: websocket\"; a proxy must pass that header on");
    if (!fs_http_lists(request, "Connection", "upgrade"))
        return fs_fail(error, "expected \"Connection: Upgrade\"; a proxy must set that header");
    if (strcmp(request->method, "GET") != 0 || !request->is_version_1_1)
        return fs_fail(error, "expected a GET in HTTP/1.1");
    for (size_t i = 0; i < FS_COUNT(needed_once); i++)
        if (fs_http_count(request, needed_once[i]) != 1)
            return fs_fail(error, "the header %s is %s", needed_once[i],
                           fs_http_count(request, needed_once[i]) ? "repeated" : "missing");
    if (fs_http_count(request, "Origin") > 1)
        return fs_fail(error, "the header Origin is repeated");
    return fs_websocket_is_key(fs_http_value(request, "Sec-WebSocket-Key")) ||
           fs_fail(error, "expected 16 bytes in base64 as Sec-WebSocket-Key");
}

static void upgrade(const fs_site *site, const fs_http_head *request, fs_response *response)
{
    fs_text version = fs_http_value(request, "Sec-WebSocket-Version");
    fs_error error;
    if (!check_handshake(request, &error)) {
        fs_routes_refuse(response, FS_HTTP_BAD_REQUEST, "bad WebSocket handshake: %s",
                         error.message);
    } else if (!fs_text_is(version, "13")) {
        fs_routes_refuse(response, FS_HTTP_UPGRADE_REQUIRED,
                         "bad WebSocket handshake: expected Sec-WebSocket-Version 13, got \"%.*s\"",
                         FS_QUOTE_ARGS(version));
    } else if (!fs_origins_admit(&site->origins, request, true, &error)) {
        fs_routes_refuse(response, FS_HTTP_FORBIDDEN, "%s", error.message);
    } else {
        begin_head(response, FS_HTTP_SWITCHING_PROTOCOLS);
        fs_buffer_print(
            &response->start,
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n\r\n",
            fs_websocket_accept_of(fs_http_value(request, "Sec-WebSocket-Key")).text);
    }
}

static void list_rooms(const fs_site *site, const fs_http_head *request, fs_response *response)
{
    fs_buffer json = {0};
    fs_error error;
    if (!fs_origins_admit(&site->origins, request, false, &error)) {
        fs_routes_refuse(response, FS_HTTP_FORBIDDEN, "%s", error.message);
    } else if (!fs_listing_write(site->core, &json)) {
        fs_routes_refuse(response, FS_HTTP_FORBIDDEN,
                         "this server needs tickets, so it does not list its rooms");
    } else {
        begin_head(response, FS_HTTP_OK);
        /* Any other origin has been refused by now. */
        fs_buffer_print(&response->start, "Access-Control-Allow-Origin: *\r\nVary: Origin\r\n");
        end_head(response, "application/json", json.size);
        fs_buffer_append(&response->start, json.data, response->omits_body ? 0 : json.size);
    }
    fs_buffer_free(&json);
}

static const fs_route *find_route(const fs_site *site, fs_text path)
{
    for (size_t i = 0; i < site->route_count; i++)
        if (fs_text_is(path, site->routes[i].path))
            return &site->routes[i];
    return NULL;
}

static void follow_route(const fs_site *site, const fs_route *route, const fs_http_head *request,
                         fs_response *response)
{
    fs_buffer body = {0};
    fs_error error;
    if (!fs_origins_admit(&site->origins, request, false, &error)) {
        fs_routes_refuse(
            response, FS_HTTP_FORBIDDEN,
            "only this server's own page may ask for %s, at the address that was printed",
            route->path);
        return;
    }
    int status = route->answer(route->context, request->query, &body, &error);
    if (status == FS_HTTP_OK) {
        begin_head(response, status);
        end_head(response, route->content_type, body.size);
        fs_buffer_append(&response->start, body.data, response->omits_body ? 0 : body.size);
    } else {
        fs_routes_refuse(response, status, "%s", error.message);
    }
    fs_buffer_free(&body);
}

static void give_file(const fs_site *site, fs_text path, fs_response *response)
{
    static const uint8_t note[] =
        "The page was left out of this build of formshift. Clients can still connect here.\n"
        "It needs Node.js and npm when CMake runs; -DFORMSHIFT_PAGE=ON says what is missing.\n";
    static const fs_web_file no_page = {"/", "text/plain; charset=utf-8", {note, sizeof note - 1}};
    const fs_web_file *file = fs_text_is(path, no_page.path) ? &no_page : NULL;
    for (size_t i = 0; i < site->file_count; i++)
        if (fs_text_is(path, site->files[i].path))
            file = &site->files[i];
    if (!file) {
        fs_routes_refuse(response, FS_HTTP_NOT_FOUND, "there is nothing at %.*s",
                         FS_QUOTE_ARGS(path));
        return;
    }
    begin_head(response, FS_HTTP_OK);
    end_head(response, file->content_type, file->bytes.size);
    if (!response->omits_body)
        response->file = file->bytes;
}

/* A proxy that is not set up for WebSocket drops Upgrade, but keeps the key. */
static bool asks_for_websocket(const fs_http_head *request)
{
    return fs_http_lists(request, "Upgrade", "websocket") ||
           fs_http_count(request, "Sec-WebSocket-Key") > 0;
}

void fs_routes_answer(const fs_site *site, fs_bytes head, const char *unavailable,
                      fs_response *response)
{
    fs_http_head request;
    fs_error error;
    if (!fs_http_parse_request(head, &request, &error)) {
        fs_routes_refuse(response, FS_HTTP_BAD_REQUEST, "bad HTTP request: %s", error.message);
        return;
    }
    response->omits_body = strcmp(request.method, "HEAD") == 0;
    response->is_for_handshake = asks_for_websocket(&request);
    const fs_route *route = find_route(site, request.path);
    if (response->is_for_handshake)
        upgrade(site, &request, response);
    else if (unavailable)
        fs_routes_refuse(response, FS_HTTP_UNAVAILABLE, "%s", unavailable);
    else if (strcmp(request.method, "GET") != 0 && !response->omits_body)
        fs_routes_refuse(response, FS_HTTP_BAD_METHOD, "expected GET or HEAD, got %s",
                         request.method);
    else if (route)
        follow_route(site, route, &request, response);
    else if (fs_text_is(request.path, "/rooms"))
        list_rooms(site, &request, response);
    else
        give_file(site, request.path, response);
}
