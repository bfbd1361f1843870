#include "core/ticket.h"

#include <inttypes.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/sha.h>
#include <stdlib.h>

#include "core/claims.h"

/* How far ahead of the server's clock a backend's may be, when it sets `nbf` to its own now. */
enum { CLOCK_SKEW_S = 60 };

/* As seconds, this is 30,000 years off. As milliseconds, it has passed. */
#define MISTAKEN_TIME 1e12

#define CLAIM(key, kind, member, ...)                                                              \
    {.name = key, .type = FS_FIELD_##kind, .offset = offsetof(fs_ticket, member), __VA_ARGS__},

/* clang-format off */
FS_DEFINE_LAYOUT(fs_ticket_layout, fs_ticket, (.name = "ticket"),
    CLAIM("room", LABEL, room, .required = true)
    CLAIM("role", ENUM, role, .choices = fs_role_names)
    CLAIM("sub", LABEL, player, )
    CLAIM("name", LABEL, name, )
    CLAIM("pack", LABEL, pack, )
    CLAIM("map", LABEL, map, )
    CLAIM("live", BOOL, live, )
    CLAIM("seed", LABEL, seed, )
    CLAIM("room_size", INT, room_size, .min = 1, .max = FS_CORE_ROOM_SIZE_MAX));
/* clang-format on */

static bool is_secret(fs_bytes secret, const uint8_t digest[SHA256_DIGEST_LENGTH])
{
    uint8_t expected[SHA256_DIGEST_LENGTH];
    return secret.size > 0 &&
           CRYPTO_memcmp(SHA256(secret.data, secret.size, expected), digest, sizeof expected) == 0;
}

bool fs_secret_pair_has(const fs_secret_pair *secrets, fs_text candidate)
{
    /* Digests are compared, so that the time taken does not depend on whether the sizes match. */
    uint8_t digest[SHA256_DIGEST_LENGTH];
    SHA256((const uint8_t *)(candidate.size ? candidate.bytes : ""), candidate.size, digest);
    bool is_current = is_secret(secrets->current, digest);
    bool is_previous = is_secret(secrets->previous, digest);
    return is_current || is_previous;
}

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

static bool has_claim(const fs_ticket *ticket, const fs_field *claim)
{
    if (claim->type == FS_FIELD_LABEL)
        return fs_field_text(claim, ticket).size > 0;
    return fs_field_number(claim, ticket) >= claim->min;
}

void fs_ticket_sign(const fs_ticket *ticket, fs_bytes secret, fs_buffer *out)
{
    static const char header[] = "{\"alg\":\"HS256\",\"typ\":\"JWT\"}";
    json_t *object = json_pack("{s:I}", "exp", (json_int_t)ticket->expires_s);
    const fs_layout *layout = fs_ticket_layout();
    for (size_t i = 0; i < layout->field_count; i++)
        if (has_claim(ticket, &layout->fields[i]))
            json_object_set_new(object, layout->fields[i].name,
                                fs_claim_of(&layout->fields[i], ticket));
    if (ticket->loadout)
        json_object_set(object, "loadout", fs_loadout_claim(ticket->loadout));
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

static bool read_times(const json_t *object, int64_t now_s, fs_ticket *ticket, fs_error *error)
{
    const json_t *expires = fs_claim_get(object, "exp");
    const json_t *starts = fs_claim_get(object, "nbf");
    if (!json_is_number(expires) || (starts && !json_is_number(starts)))
        return fs_fail(error, "expected `exp`, and any `nbf`, in seconds since 1970");
    double expires_s = json_number_value(expires);
    double starts_s = json_number_value(starts);
    if (expires_s >= MISTAKEN_TIME || starts_s >= MISTAKEN_TIME)
        return fs_fail(error, "expected `exp`, and any `nbf`, in seconds, not milliseconds");
    if (expires_s <= (double)now_s)
        return fs_fail(error, "it has expired; the server's time is %" PRId64, now_s);
    if (starts_s > (double)(now_s + CLOCK_SKEW_S))
        return fs_fail(error, "it is not valid yet; the server's time is %" PRId64, now_s);
    ticket->expires_s = (int64_t)expires_s;
    return true;
}

bool fs_seed_read(fs_text text, uint64_t *seed, fs_error *error)
{
    return fs_text_to_bits(text, seed) ||
           fs_fail(error, "seed: expected the digits of a number from 0 to %" PRIu64 ", as text",
                   UINT64_MAX);
}

/* JavaScript rounds a large number without a word, so a seed is never taken as one. */
static bool check_seed(const json_t *value, fs_error *error)
{
    uint64_t seed;
    return !value || fs_seed_read(fs_claim_text(value), &seed, error);
}

static bool read_claims(json_t *object, fs_ticket *ticket, fs_error *error)
{
    if (!check_seed(fs_claim_get(object, "seed"), error))
        return false;
    const fs_layout *layout = fs_ticket_layout();
    for (size_t i = 0; i < layout->field_count; i++) {
        const fs_field *claim = &layout->fields[i];
        if (!fs_claim_read(claim, fs_claim_get(object, claim->name), ticket, error))
            return false;
    }
    const char *name;
    json_t *value;
    json_object_foreach (object, name, value)
        if (fs_loadout_has_key(name))
            return fs_fail(error, "%s: expected it inside `loadout`", name);
    json_t *loadout = fs_claim_get(object, "loadout");
    ticket->loadout = loadout ? fs_loadout_read(loadout, error) : NULL;
    return !loadout || ticket->loadout;
}

bool fs_ticket_verify(fs_text text, const fs_secret_pair *secrets, int64_t now_s, fs_ticket *ticket,
                      fs_error *error)
{
    *ticket = (fs_ticket){.live = FS_ABSENT};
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
    json_t *payload = decode_part((fs_text){first_dot + 1, (size_t)(second_dot - first_dot - 1)});
    bool ok = payload
                  ? read_times(payload, now_s, ticket, error) && read_claims(payload, ticket, error)
                  : fs_fail(error, "expected its claims as a JSON object");
    json_decref(payload);
    return ok;
}

void fs_ticket_free(fs_ticket *ticket)
{
    fs_loadout_destroy(ticket->loadout);
    ticket->loadout = NULL;
}
