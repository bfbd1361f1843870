#include "core/secrets.h"

#include <inttypes.h>
#include <openssl/crypto.h>
#include <openssl/hmac.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <stdlib.h>

#include "data/hex.h"

enum { TOKEN_MAC_BYTES = 16 };

static void derive(const uint8_t key[FS_CORE_SECRET_BYTES], const char *label,
                   uint8_t digest[SHA256_DIGEST_LENGTH])
{
    if (!HMAC(EVP_sha256(), key, FS_CORE_SECRET_BYTES, (const uint8_t *)label, strlen(label),
              digest, NULL))
        abort();
}

void fs_secrets_draw_match(const fs_core_def *core, uint64_t n, fs_match_def *match)
{
    char label[32];
    uint8_t digest[SHA256_DIGEST_LENGTH];
    snprintf(label, sizeof label, "match %" PRIu64, n);
    derive(core->match_key, label, digest);
    memcpy(match->random_id, digest, FS_MATCH_ID_BYTES);
    match->world.seed = fs_get_big_endian(digest + FS_MATCH_ID_BYTES, 8);
}

int32_t fs_secrets_draw_nonce(const fs_core_def *core, uint64_t n)
{
    char label[32];
    uint8_t digest[SHA256_DIGEST_LENGTH];
    snprintf(label, sizeof label, "nonce %" PRIu64, n);
    derive(core->match_key, label, digest);
    return (int32_t)(fs_get_big_endian(digest, 4) % INT32_MAX) + 1;
}

uint32_t fs_secrets_draw_epoch(const fs_core_def *core)
{
    uint8_t digest[SHA256_DIGEST_LENGTH];
    derive(core->match_key, "epoch", digest);
    return (uint32_t)(fs_get_big_endian(digest, 4) & INT32_MAX);
}

fs_label fs_secrets_resume_token(const fs_core_def *core, const char *match_id, int32_t nonce,
                                 fs_token_claim claim)
{
    char text[2 * FS_NAME_BYTES_MAX];
    uint8_t digest[SHA256_DIGEST_LENGTH];
    snprintf(text, sizeof text, "resume %s %" PRId32 " %" PRId32 " %" PRIu32, match_id,
             claim.entity, nonce, claim.epoch);
    derive(core->token_key, text, digest);
    char mac[2 * TOKEN_MAC_BYTES + 1];
    fs_hex(digest, TOKEN_MAC_BYTES, mac);
    snprintf(text, sizeof text, "%" PRId32 ".%" PRIu32 ".%s", claim.entity, claim.epoch, mac);
    return fs_label_of(fs_text_of(text));
}

/* With the dot that follows it. */
static bool take_number(fs_text *rest, uint64_t *number)
{
    const char *dot = memchr(rest->bytes, '.', rest->size);
    if (!dot)
        return false;
    fs_text digits = {rest->bytes, (size_t)(dot - rest->bytes)};
    *rest = (fs_text){dot + 1, rest->size - digits.size - 1};
    return fs_text_to_bits(digits, number) && *number <= INT32_MAX;
}

fs_token_claim fs_secrets_claim_of(fs_text token)
{
    uint64_t entity;
    uint64_t epoch;
    if (!take_number(&token, &entity) || !take_number(&token, &epoch))
        return (fs_token_claim){0};
    return (fs_token_claim){(int32_t)entity, (uint32_t)epoch};
}

bool fs_secrets_is_same_token(const fs_label *expected, fs_text token)
{
    return strlen(expected->text) == token.size &&
           CRYPTO_memcmp(expected->text, token.bytes, token.size) == 0;
}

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
