#include "websocket/http_response.h"

#include <http_parser.h>
#include <stdlib.h>

static int on_head(http_parser *parser)
{
    ((fs_http_response *)parser->data)->status = (int)parser->status_code;
    return 0;
}

static int on_body(http_parser *parser, const char *at, size_t size)
{
    fs_buffer_append(&((fs_http_response *)parser->data)->body, at, size);
    return 0;
}

static int on_end(http_parser *parser)
{
    ((fs_http_response *)parser->data)->is_whole = true;
    http_parser_pause(parser, 1);
    return 0;
}

bool fs_http_response_read(fs_http_response *response, fs_bytes bytes, fs_error *error)
{
    static const http_parser_settings settings = {
        .on_headers_complete = on_head, .on_body = on_body, .on_message_complete = on_end};
    if (!response->parser) {
        response->parser = fs_alloc(sizeof(http_parser));
        http_parser_init(response->parser, HTTP_RESPONSE);
    }
    http_parser *parser = response->parser;
    parser->data = response;
    http_parser_execute(parser, &settings, (const char *)bytes.data, bytes.size);
    if (response->is_whole)
        return true;
    if (bytes.size == 0)
        return fs_fail(error, "the connection closed before the answer ended");
    if (HTTP_PARSER_ERRNO(parser) != HPE_OK)
        return fs_fail(error, "the answer is not HTTP: %s",
                       http_errno_description(HTTP_PARSER_ERRNO(parser)));
    return true;
}

void fs_http_response_free(fs_http_response *response)
{
    free(response->parser);
    fs_buffer_free(&response->body);
    *response = (fs_http_response){0};
}
