#include "support/jwt.h"

#include <openssl/hmac.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static char *put_base64url(char *out, const unsigned char *bytes, size_t size)
{
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    for (size_t bit = 0; bit < size * 8; bit += 6) {
        unsigned pair =
            (unsigned)bytes[bit / 8] << 8 | (bit / 8 + 1 < size ? bytes[bit / 8 + 1] : 0);
        *out++ = alphabet[pair >> (10 - bit % 8) & 63];
    }
    *out = '\0';
    return out;
}

static char *put_json(char *out, const char *pattern)
{
    unsigned char json[1024];
    size_t size = 0;
    for (; pattern[size] && size < sizeof json; size++)
        json[size] = pattern[size] == '\'' ? '"' : (unsigned char)pattern[size];
    return put_base64url(out, json, size);
}

const char *jwt_with(const char *header, const char *claims, const char *secret)
{
    static char token[4096];
    char *end = put_json(token, header);
    *end++ = '.';
    end = put_json(end, claims);
    unsigned char mac[32];
    HMAC(EVP_sha256(), secret, (int)strlen(secret), (const unsigned char *)token,
         (size_t)(end - token), mac, NULL);
    *end++ = '.';
    put_base64url(end, mac, sizeof mac);
    return token;
}

const char *jwt_of(const char *claims, ...)
{
    char given[512];
    va_list arguments;
    va_start(arguments, claims);
    vsnprintf(given, sizeof given, claims, arguments);
    va_end(arguments);
    char all[1024];
    snprintf(all, sizeof all, "{'exp':4102444800,%s}", given);
    return jwt_with("{'alg':'HS256','typ':'JWT'}", all, JWT_SECRET);
}
