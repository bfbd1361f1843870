#include "websocket/key.h"

#include <ctype.h>
#include <openssl/evp.h>
#include <openssl/rand.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

enum { KEY_BYTES = 16, KEY_DIGITS = 22 };

static fs_label base64_of(const uint8_t *bytes, int size)
{
    char text[FS_NAME_BYTES_MAX];
    EVP_EncodeBlock((uint8_t *)text, bytes, size);
    return fs_label_of(fs_text_of(text));
}

fs_label fs_websocket_new_key(void)
{
    uint8_t bytes[KEY_BYTES];
    if (RAND_bytes(bytes, sizeof bytes) != 1)
        abort();
    return base64_of(bytes, sizeof bytes);
}

bool fs_websocket_is_key(fs_text key)
{
    if (key.size != KEY_DIGITS + 2 || memcmp(key.bytes + KEY_DIGITS, "==", 2) != 0)
        return false;
    for (size_t i = 0; i < KEY_DIGITS; i++)
        if (!isalnum((unsigned char)key.bytes[i]) && key.bytes[i] != '+' && key.bytes[i] != '/')
            return false;
    return true;
}

fs_label fs_websocket_accept_of(fs_text key)
{
    char text[128];
    uint8_t digest[SHA_DIGEST_LENGTH];
    snprintf(text, sizeof text, "%.*s258EAFA5-E914-47DA-95CA-C5AB0DC85B11", FS_QUOTE_ARGS(key));
    if (!SHA1((const uint8_t *)text, strlen(text), digest))
        abort();
    return base64_of(digest, sizeof digest);
}
