#include "core/secrets.h"

#include <inttypes.h>
#include <openssl/crypto.h>
#include <openssl/hmac.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <stdlib.h>

#include "data/hex.h"

enum { TOKEN_MAC_BYTES = 16 };

static void derive(const fs_core_def *core, const char *label, uint8_t digest[SHA256_DIGEST_LENGTH])
{
    if (!HMAC(EVP_sha256(), core->secret, sizeof core->secret, (const uint8_t *)label,
              strlen(label), digest, NULL))
        abort();
}

void fs_secrets_draw_match(const fs_core_def *core, uint64_t n, fs_match_def *match)
{
    char label[32];
    uint8_t digest[SHA256_DIGEST_LENGTH];
    snprintf(label, sizeof label, "match %" PRIu64, n);
    derive(core, label, digest);
    memcpy(match->random_id, digest, FS_MATCH_ID_BYTES);
    match->world.seed = fs_get_big_endian(digest + FS_MATCH_ID_BYTES, 8);
}

int32_t fs_secrets_draw_nonce(const fs_core_def *core, uint64_t n)
{
    char label[32];
    uint8_t digest[SHA256_DIGEST_LENGTH];
    snprintf(label, sizeof label, "nonce %" PRIu64, n);
    derive(core, label, digest);
    return (int32_t)(fs_get_big_endian(digest, 4) & INT32_MAX);
}

fs_label fs_secrets_resume_token(const fs_core_def *core, const char *match_id, int32_t entity,
                                 int32_t nonce)
{
    char text[2 * FS_NAME_BYTES_MAX];
    uint8_t digest[SHA256_DIGEST_LENGTH];
    snprintf(text, sizeof text, "resume %s %" PRId32 " %" PRId32, match_id, entity, nonce);
    derive(core, text, digest);
    char mac[2 * TOKEN_MAC_BYTES + 1];
    fs_hex(digest, TOKEN_MAC_BYTES, mac);
    snprintf(text, sizeof text, "%" PRId32 ".%s", entity, mac);
    return fs_label_of(fs_text_of(text));
}

int32_t fs_secrets_entity_of_token(fs_text token)
{
    const char *dot = memchr(token.bytes, '.', token.size);
    uint64_t entity;
    if (!dot || !fs_text_to_bits((fs_text){token.bytes, (size_t)(dot - token.bytes)}, &entity) ||
        entity > INT32_MAX)
        return 0;
    return (int32_t)entity;
}

bool fs_secrets_is_same_token(const fs_label *expected, fs_text token)
{
    return strlen(expected->text) == token.size &&
           CRYPTO_memcmp(expected->text, token.bytes, token.size) == 0;
}
