#include "io/origins.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { ORIGIN_BYTES_MAX = 300, PORT_DIGITS_MAX = 5 };

#define LETTERS_AND_DIGITS "abcdefghijklmnopqrstuvwxyz0123456789"

/* In lower case, and with the scheme's default port left out. */
typedef struct origin {
    char scheme[ORIGIN_BYTES_MAX];
    char host[ORIGIN_BYTES_MAX];
    char port[PORT_DIGITS_MAX + 1];
} origin;

static void cut(const char **rest, size_t size, char *into)
{
    memcpy(into, *rest, size);
    into[size] = '\0';
    *rest += size;
}

static bool parse(fs_text text, origin *out)
{
    char lower[ORIGIN_BYTES_MAX] = "";
    if (text.size >= sizeof lower)
        return false;
    for (size_t i = 0; i < text.size; i++)
        lower[i] = (char)tolower((unsigned char)text.bytes[i]);
    *out = (origin){0};
    const char *rest = lower;
    cut(&rest, strspn(rest, LETTERS_AND_DIGITS "+-."), out->scheme);
    if (!out->scheme[0] || strncmp(rest, "://", strlen("://")) != 0)
        return false;
    rest += strlen("://");
    cut(&rest, strspn(rest, rest[0] == '[' ? "[0123456789abcdef:." : LETTERS_AND_DIGITS "-._"),
        out->host);
    if (out->host[0] == '[' && *rest++ != ']')
        return false;
    if (rest[0] == ':') {
        size_t digits = strspn(++rest, "0123456789");
        if (digits == 0 || digits > PORT_DIGITS_MAX)
            return false;
        cut(&rest, digits, out->port);
    }
    if ((strcmp(out->scheme, "http") == 0 && strcmp(out->port, "80") == 0) ||
        (strcmp(out->scheme, "https") == 0 && strcmp(out->port, "443") == 0))
        out->port[0] = '\0';
    return strcmp(rest, "") == 0 || strcmp(rest, "/") == 0;
}

/* A Host header names no scheme, and TLS ends at a proxy, so it borrows one. */
static bool parse_host(fs_text host, const char *scheme, origin *out)
{
    char text[2 * ORIGIN_BYTES_MAX];
    snprintf(text, sizeof text, "%s://%.*s", scheme, FS_TEXT_ARGS(host));
    return parse(fs_text_of(text), out);
}

static bool are_same(const origin *a, const origin *b)
{
    return strcmp(a->scheme, b->scheme) == 0 && strcmp(a->host, b->host) == 0 &&
           strcmp(a->port, b->port) == 0;
}

bool fs_origin_check(const char *entry, fs_error *error)
{
    origin parsed;
    return strcmp(entry, "*") == 0 || strcmp(entry, "null") == 0 ||
           parse(fs_text_of(entry), &parsed) ||
           fs_fail(error, "expected * or an origin such as https://example.com:8443, got \"%.80s\"",
                   entry);
}

static bool is_listed(const fs_origins *origins, fs_text text)
{
    origin asked;
    origin listed;
    bool is_valid = parse(text, &asked);
    for (size_t i = 0; i < origins->allowed_count; i++) {
        const char *entry = origins->allowed[i];
        if (strcmp(entry, "*") == 0 || fs_text_is(text, entry) ||
            (is_valid && parse(fs_text_of(entry), &listed) && are_same(&asked, &listed)))
            return true;
    }
    return false;
}

static bool is_same_as_host(fs_text text, fs_text host)
{
    origin asked;
    origin own;
    return parse(text, &asked) && parse_host(host, asked.scheme, &own) && are_same(&asked, &own);
}

/* Whether no stranger can have pointed this name at the machine. */
static bool is_own_name(const fs_origins *origins, fs_text host)
{
    origin own;
    origin listed;
    struct in_addr address;
    if (!parse_host(host, "http", &own))
        return false;
    const char *last_dot = strrchr(own.host, '.');
    if (own.host[0] == '[' || inet_pton(AF_INET, own.host, &address) == 1 ||
        strcmp(last_dot ? last_dot + 1 : own.host, "localhost") == 0 ||
        strcasecmp(own.host, origins->loopback_host) == 0)
        return true;
    for (size_t i = 0; i < origins->allowed_count; i++)
        if (strcmp(origins->allowed[i], "*") == 0 ||
            (parse(fs_text_of(origins->allowed[i]), &listed) && strcmp(listed.host, own.host) == 0))
            return true;
    return false;
}

/* A page can add no header to a handshake, and any but Via to another request. */
static bool is_from_proxy(const fs_http_head *request, bool is_upgrade)
{
    return fs_http_count(request, "Via") > 0 ||
           (is_upgrade && fs_http_count(request, "X-Forwarded-For") > 0);
}

bool fs_origins_admit(const fs_origins *origins, const fs_http_head *request, bool is_upgrade,
                      fs_error *error)
{
    fs_text asked = fs_http_value(request, "Origin");
    fs_text host = fs_http_value(request, "Host");
    /* Browsers give an origin with every handshake, but not with a GET from the same origin. */
    if (asked.bytes ? is_listed(origins, asked) : is_upgrade || !host.bytes)
        return true;
    if (asked.bytes && !is_same_as_host(asked, host))
        return fs_fail(error,
                       "the origin \"%.*s\" is not this server's own (%.*s); "
                       "list it with --allow-origin",
                       FS_QUOTE_ARGS(asked), FS_QUOTE_ARGS(host));
    /* DNS rebinding: any site can point its own name at 127.0.0.1, and so be the same origin. */
    return !origins->loopback_host || is_from_proxy(request, is_upgrade) ||
           is_own_name(origins, host) ||
           fs_fail(error,
                   "this server is on loopback, and does not know the name \"%.*s\"; "
                   "list its origin with --allow-origin, or have the proxy send a Via header",
                   FS_QUOTE_ARGS(host));
}
