#include "websocket/http.h"

#include <ctype.h>
#include <http_parser.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* What on_headers_complete returns to stop the parser there. */
enum { NOTHING_FOLLOWS = 2 };

typedef struct reading {
    fs_http_head *head;
    fs_text target;
    bool is_complete;
} reading;

static bool ends_with(const fs_buffer *buffer, const char *end)
{
    size_t size = strlen(end);
    return buffer->size >= size && memcmp(buffer->data + buffer->size - size, end, size) == 0;
}

fs_http_progress fs_http_collect(fs_buffer *head, fs_bytes *in)
{
    while (in->size > 0) {
        const uint8_t *line_end = memchr(in->data, '\n', in->size);
        size_t size = line_end ? (size_t)(line_end - in->data) + 1 : in->size;
        if (head->size + size > FS_HTTP_HEAD_BYTES_MAX)
            return FS_HTTP_TOO_LARGE;
        fs_buffer_append(head, in->data, size);
        fs_bytes_skip(in, size);
        if (ends_with(head, "\n\r\n") || ends_with(head, "\n\n"))
            return FS_HTTP_WHOLE;
    }
    return FS_HTTP_PARTIAL;
}

static fs_text trimmed(fs_text text)
{
    while (text.size > 0 && (text.bytes[0] == ' ' || text.bytes[0] == '\t'))
        text = (fs_text){text.bytes + 1, text.size - 1};
    while (text.size > 0 && (text.bytes[text.size - 1] == ' ' || text.bytes[text.size - 1] == '\t'))
        text.size--;
    return text;
}

static int on_target(http_parser *parser, const char *at, size_t size)
{
    ((reading *)parser->data)->target = (fs_text){at, size};
    return 0;
}

static int on_name(http_parser *parser, const char *at, size_t size)
{
    fs_http_head *head = ((reading *)parser->data)->head;
    if (head->header_count == FS_HTTP_HEADERS_MAX)
        return -1;
    head->headers[head->header_count++] = (fs_http_header){.name = {at, size}};
    return 0;
}

/* The head is parsed in one piece, so a value comes twice only if it is folded. */
static int on_value(http_parser *parser, const char *at, size_t size)
{
    fs_http_head *head = ((reading *)parser->data)->head;
    if (head->header_count == 0 || head->headers[head->header_count - 1].value.bytes)
        return -1;
    head->headers[head->header_count - 1].value = trimmed((fs_text){at, size});
    return 0;
}

static int on_complete(http_parser *parser)
{
    ((reading *)parser->data)->is_complete = true;
    return NOTHING_FOLLOWS;
}

static bool read_target(fs_text target, fs_http_head *head, fs_error *error)
{
    struct http_parser_url url;
    http_parser_url_init(&url);
    if (http_parser_parse_url(target.bytes, target.size, false, &url) != 0)
        return fs_fail(error, "invalid URL");
    head->path =
        url.field_set & 1 << UF_PATH
            ? (fs_text){target.bytes + url.field_data[UF_PATH].off, url.field_data[UF_PATH].len}
            : fs_text_of("/");
    if (url.field_set & 1 << UF_QUERY)
        head->query =
            (fs_text){target.bytes + url.field_data[UF_QUERY].off, url.field_data[UF_QUERY].len};
    return true;
}

static bool parse(enum http_parser_type type, fs_bytes bytes, fs_http_head *head, fs_error *error)
{
    static const http_parser_settings settings = {.on_url = on_target,
                                                  .on_header_field = on_name,
                                                  .on_header_value = on_value,
                                                  .on_headers_complete = on_complete};
    *head = (fs_http_head){0};
    reading read = {.head = head};
    http_parser parser = {.data = &read};
    http_parser_init(&parser, type);
    http_parser_execute(&parser, &settings, (const char *)bytes.data, bytes.size);
    enum http_errno failure = HTTP_PARSER_ERRNO(&parser);
    if (failure == HPE_CB_header_field)
        return fs_fail(error, "more than %d headers", FS_HTTP_HEADERS_MAX);
    if (failure == HPE_CB_header_value)
        return fs_fail(error, "a header is folded over two lines");
    if (failure != HPE_OK || !read.is_complete)
        return fs_fail(error, "%s",
                       http_errno_description(failure == HPE_OK ? HPE_INVALID_EOF_STATE : failure));
    head->method = http_method_str((enum http_method)parser.method);
    head->status = (int)parser.status_code;
    head->is_version_1_1 = parser.http_major == 1 && parser.http_minor >= 1;
    return type == HTTP_RESPONSE || read_target(read.target, head, error);
}

bool fs_http_parse_request(fs_bytes bytes, fs_http_head *head, fs_error *error)
{
    return parse(HTTP_REQUEST, bytes, head, error);
}

bool fs_http_parse_response(fs_bytes bytes, fs_http_head *head, fs_error *error)
{
    return parse(HTTP_RESPONSE, bytes, head, error);
}

static int on_body(http_parser *parser, const char *at, size_t size)
{
    fs_buffer_append(parser->data, at, size);
    return 0;
}

static int stop_at_end(http_parser *parser)
{
    http_parser_pause(parser, true);
    return 0;
}

bool fs_http_parse_body(fs_bytes request, fs_buffer *body, bool *is_whole, fs_error *error)
{
    static const http_parser_settings settings = {.on_body = on_body,
                                                  .on_message_complete = stop_at_end};
    http_parser parser = {.data = body};
    http_parser_init(&parser, HTTP_REQUEST);
    http_parser_execute(&parser, &settings, (const char *)request.data, request.size);
    enum http_errno failure = HTTP_PARSER_ERRNO(&parser);
    *is_whole = failure == HPE_PAUSED;
    return *is_whole || failure == HPE_OK || fs_fail(error, "%s", http_errno_description(failure));
}

bool fs_http_decode_segment(fs_text segment, fs_buffer *out)
{
    for (size_t i = 0; i < segment.size; i++) {
        uint8_t byte = (uint8_t)segment.bytes[i];
        if (byte == '%') {
            if (segment.size - i < 3)
                return false;
            const char digits[] = {segment.bytes[i + 1], segment.bytes[i + 2], '\0'};
            if (!isxdigit((uint8_t)digits[0]) || !isxdigit((uint8_t)digits[1]))
                return false;
            byte = (uint8_t)strtoul(digits, NULL, 16);
            i += 2;
        }
        fs_buffer_append(out, &byte, 1);
    }
    return true;
}

static bool is_word(fs_text text, const char *word)
{
    return text.size == strlen(word) && strncasecmp(text.bytes, word, text.size) == 0;
}

size_t fs_http_count(const fs_http_head *head, const char *name)
{
    size_t count = 0;
    for (size_t i = 0; i < head->header_count; i++)
        count += is_word(head->headers[i].name, name);
    return count;
}

fs_text fs_http_value(const fs_http_head *head, const char *name)
{
    for (size_t i = 0; i < head->header_count; i++)
        if (is_word(head->headers[i].name, name))
            return head->headers[i].value;
    return (fs_text){0};
}

static bool has_token(fs_text list, const char *token)
{
    for (size_t start = 0, end = 0; start < list.size; start = ++end) {
        while (end < list.size && list.bytes[end] != ',')
            end++;
        if (is_word(trimmed((fs_text){list.bytes + start, end - start}), token))
            return true;
    }
    return false;
}

bool fs_http_lists(const fs_http_head *head, const char *name, const char *token)
{
    for (size_t i = 0; i < head->header_count; i++)
        if (is_word(head->headers[i].name, name) && has_token(head->headers[i].value, token))
            return true;
    return false;
}

void fs_http_begin_response(fs_buffer *out, int status)
{
    fs_buffer_print(out, "HTTP/1.1 %d %s\r\n", status, http_status_str((enum http_status)status));
}

void fs_http_end_response_head(fs_buffer *out, const char *content_type, uint64_t body_bytes)
{
    fs_buffer_print(out,
                    "Content-Type: %s\r\nContent-Length: %" PRIu64 "\r\nConnection: close\r\n"
                    "Cache-Control: no-cache\r\nX-Content-Type-Options: nosniff\r\n\r\n",
                    content_type, body_bytes);
}
