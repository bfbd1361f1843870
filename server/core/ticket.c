#include "core/ticket.h"

#include <jansson.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/sha.h>
#include <stdlib.h>

static const fs_field claims[] = {
    {.name = "room", .type = FS_FIELD_LABEL, .offset = offsetof(fs_ticket, room), .required = true},
    {.name = "role",
     .type = FS_FIELD_ENUM,
     .offset = offsetof(fs_ticket, role),
     .choices = fs_role_names},
    {.name = "sub", .type = FS_FIELD_LABEL, .offset = offsetof(fs_ticket, player)},
    {.name = "pack", .type = FS_FIELD_LABEL, .offset = offsetof(fs_ticket, pack)},
    {.name = "map", .type = FS_FIELD_LABEL, .offset = offsetof(fs_ticket, map)},
};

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

void fs_ticket_sign(const fs_ticket *ticket, fs_bytes secret, fs_buffer *out)
{
    static const char header[] = "{\"alg\":\"HS256\",\"typ\":\"JWT\"}";
    json_t *object = json_pack("{s:I}", "exp", (json_int_t)ticket->expires_s);
    for (size_t i = 0; i < FS_COUNT(claims); i++) {
        fs_text value = fs_field_text(&claims[i], ticket);
        if (value.size > 0)
            json_object_set_new(object, claims[i].name, json_stringn(value.bytes, value.size));
    }
    if (ticket->live != FS_ABSENT)
        json_object_set_new(object, "live", json_boolean(ticket->live));
    char *payload = json_dumps(object, JSON_COMPACT);
    json_decref(object);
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
    json_t *object =
        size > 0 ? json_loadb((const char *)json, (size_t)size, JSON_REJECT_DUPLICATES, NULL)
                 : NULL;
    free(padded);
    free(json);
    if (json_is_object(object))
        return object;
    json_decref(object);
    return NULL;
}

static bool has_genuine_signature(fs_text signed_part, fs_text signature, fs_bytes secret)
{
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
    bool is_hs256 =
        fs_text_is(fs_text_of(json_string_value(json_object_get(header, "alg"))), "HS256");
    bool has_extensions = json_object_get(header, "crit") != NULL;
    json_decref(header);
    return (is_hs256 && !has_extensions) ||
           fs_fail(error, "expected a JWT with the algorithm HS256 and no `crit`");
}

static bool read_claims(const json_t *object, int64_t now_s, fs_ticket *ticket, fs_error *error)
{
    const json_t *expires = json_object_get(object, "exp");
    const json_t *starts = json_object_get(object, "nbf");
    if (!json_is_number(expires) || (starts && !json_is_number(starts)))
        return fs_fail(error, "expected `exp`, and any `nbf`, in seconds since 1970");
    if (json_number_value(expires) <= (double)now_s)
        return fs_fail(error, "it has expired");
    if (json_number_value(starts) > (double)now_s)
        return fs_fail(error, "it is not valid yet");
    *ticket = (fs_ticket){.expires_s = json_number_value(expires) < 0x1p53
                                           ? (int64_t)json_number_value(expires)
                                           : INT64_MAX};
    const json_t *live = json_object_get(object, "live");
    if (live && !json_is_boolean(live))
        return fs_fail(error, "live: expected true or false");
    ticket->live = live ? json_is_true(live) : FS_ABSENT;
    for (size_t i = 0; i < FS_COUNT(claims); i++) {
        const fs_field *claim = &claims[i];
        const json_t *value = json_object_get(object, claim->name);
        if ((!value || json_is_null(value)) && !claim->required)
            continue;
        bool ok =
            json_is_string(value)
                ? fs_field_set_text(claim, ticket, fs_text_of(json_string_value(value)), error)
                : fs_field_refuse(claim, value ? "something else" : "nothing", error);
        if (!ok)
            return fs_fail_in(error, "%s: ", claim->name);
    }
    return true;
}

bool fs_ticket_verify(fs_text text, fs_bytes secret, int64_t now_s, fs_ticket *ticket,
                      fs_error *error)
{
    const char *end = text.bytes + text.size;
    const char *first_dot = memchr(text.bytes, '.', text.size);
    const char *second_dot =
        first_dot ? memchr(first_dot + 1, '.', (size_t)(end - first_dot - 1)) : NULL;
    if (!second_dot)
        return fs_fail(error, "expected a JWT: three parts with dots between them");
    if (!check_header((fs_text){text.bytes, (size_t)(first_dot - text.bytes)}, error))
        return false;
    if (!has_genuine_signature((fs_text){text.bytes, (size_t)(second_dot - text.bytes)},
                               (fs_text){second_dot + 1, (size_t)(end - second_dot - 1)}, secret))
        return fs_fail(error, "it is not signed with this server's secret");
    json_t *payload = decode_part((fs_text){first_dot + 1, (size_t)(second_dot - first_dot - 1)});
    bool ok = payload ? read_claims(payload, now_s, ticket, error)
                      : fs_fail(error, "expected its claims as a JSON object");
    json_decref(payload);
    return ok;
}
