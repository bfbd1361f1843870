#include "core/jwt.h"

#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/sha.h>
#include <stdlib.h>

static void append_base64url(fs_buffer *out, const void *bytes, size_t size)
{
    size_t start = out->size;
    uint8_t *text = fs_buffer_extend(out, (size + 2) / 3 * 4 + 1);
    EVP_EncodeBlock(text, bytes, (int)size);
    size_t length = 0;
    for (; text[length] && text[length] != '='; length++)
        text[length] = text[length] == '+' ? '-' : text[length] == '/' ? '_' : text[length];
    text[length] = '\0';
    out->size = start + length;
}

static void append_signature(fs_buffer *out, fs_text signed_part, fs_bytes secret)
{
    uint8_t mac[SHA256_DIGEST_LENGTH];
    if (!HMAC(EVP_sha256(), secret.data, (int)secret.size, (const uint8_t *)signed_part.bytes,
              signed_part.size, mac, NULL))
        abort();
    append_base64url(out, mac, sizeof mac);
}

static json_t *parse(const uint8_t *json, size_t size)
{
    size_t flags = JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL;
    json_t *value = json_loadb((const char *)json, size, flags, NULL);
    /* An integer past 63 bits may be in a claim that is not ours. */
    return value ? value
                 : json_loadb((const char *)json, size, flags | JSON_DECODE_INT_AS_REAL, NULL);
}

/* NULL unless the part is a JSON object in base64url. */
static json_t *decode_part(fs_text part)
{
    size_t padding = (4 - part.size % 4) % 4;
    size_t padded_size = part.size + padding;
    uint8_t *padded = memset(fs_alloc(padded_size), '=', padded_size);
    for (size_t i = 0; i < part.size; i++)
        padded[i] = part.bytes[i] == '-'   ? '+'
                    : part.bytes[i] == '_' ? '/'
                                           : (uint8_t)part.bytes[i];
    uint8_t *json = fs_alloc(padded_size);
    int size = EVP_DecodeBlock(json, padded, (int)padded_size) - (int)padding;
    json_t *object = size > 0 ? parse(json, (size_t)size) : NULL;
    free(padded);
    free(json);
    if (json_is_object(object))
        return object;
    json_decref(object);
    return NULL;
}

static bool has_genuine_signature(fs_text signed_part, fs_text signature, fs_bytes secret)
{
    if (secret.size == 0)
        return false;
    fs_buffer expected = {0};
    append_signature(&expected, signed_part, secret);
    bool is_genuine = expected.size == signature.size &&
                      CRYPTO_memcmp(expected.data, signature.bytes, signature.size) == 0;
    fs_buffer_free(&expected);
    return is_genuine;
}

static bool check_header(fs_text part, fs_error *error)
{
    json_t *header = decode_part(part);
    bool is_hs256 = fs_text_is(fs_claim_text(json_object_get(header, "alg")), "HS256");
    bool has_extensions = json_object_get(header, "crit") != NULL;
    json_decref(header);
    return (is_hs256 && !has_extensions) ||
           fs_fail(error, "expected a JWT with the algorithm HS256 and no `crit`");
}

void fs_jwt_sign(const json_t *claims, fs_bytes secret, fs_buffer *out)
{
    static const char header[] = "{\"alg\":\"HS256\",\"typ\":\"JWT\"}";
    char *payload = json_dumps(claims, JSON_COMPACT);
    if (!payload)
        abort();
    size_t start = out->size;
    append_base64url(out, header, strlen(header));
    fs_buffer_print(out, ".");
    append_base64url(out, payload, strlen(payload));
    free(payload);
    size_t signed_size = out->size - start;
    fs_buffer_print(out, ".");
    append_signature(out, (fs_text){(const char *)out->data + start, signed_size}, secret);
}

/* Gives the part that holds the claims, if the token is genuine. */
static bool check_token(fs_text text, const fs_secret_pair *secrets, fs_text *claims,
                        fs_error *error)
{
    const char *end = text.bytes + text.size;
    const char *first_dot = text.size ? memchr(text.bytes, '.', text.size) : NULL;
    const char *second_dot =
        first_dot ? memchr(first_dot + 1, '.', (size_t)(end - first_dot - 1)) : NULL;
    if (!second_dot)
        return fs_fail(error, "expected a JWT: three parts with dots between them");
    if (!check_header((fs_text){text.bytes, (size_t)(first_dot - text.bytes)}, error))
        return false;
    fs_text signed_part = {text.bytes, (size_t)(second_dot - text.bytes)};
    fs_text signature = {second_dot + 1, (size_t)(end - second_dot - 1)};
    if (!has_genuine_signature(signed_part, signature, secrets->current) &&
        !has_genuine_signature(signed_part, signature, secrets->previous))
        return fs_fail(error, "it is not signed with this server's secret");
    *claims = (fs_text){first_dot + 1, (size_t)(second_dot - first_dot - 1)};
    return true;
}

json_t *fs_jwt_verify(fs_text text, const fs_secret_pair *secrets, fs_error *error)
{
    fs_text part;
    if (!check_token(text, secrets, &part, error))
        return NULL;
    json_t *claims = decode_part(part);
    if (!claims)
        fs_error_set(error, "expected its claims as a JSON object");
    return claims;
}
