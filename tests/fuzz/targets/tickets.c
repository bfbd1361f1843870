/* One part is a ticket as it is. Two are its header and claims, which get a true signature, and are
 * also used to join a room. */
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/sha.h>

#include "core/ticket.h"
#include "fuzz/fuzz.h"
#include "fuzz/server.h"
#include "support/jwt.h"
#include "wire/frame.h"

static void append_base64url(fs_buffer *out, fs_bytes bytes)
{
    uint8_t *text = fs_buffer_extend(out, (bytes.size + 2) / 3 * 4 + 1);
    EVP_EncodeBlock(text, bytes.data, (int)bytes.size);
    for (; *text && *text != '='; text++)
        *text = *text == '+' ? '-' : *text == '/' ? '_' : *text;
    out->size = (size_t)(text - out->data);
}

static void sign(fs_buffer *out, fs_bytes header, fs_bytes claims)
{
    append_base64url(out, header);
    fs_buffer_print(out, ".");
    append_base64url(out, claims);
    uint8_t mac[SHA256_DIGEST_LENGTH];
    HMAC(EVP_sha256(), JWT_SECRET, (int)strlen(JWT_SECRET), out->data, out->size, mac, NULL);
    fs_buffer_print(out, ".");
    append_base64url(out, (fs_bytes){mac, sizeof mac});
}

static bool verify(const fs_buffer *text, fs_ticket *ticket, fs_error *error)
{
    const fs_secret_pair secrets = fuzz_server_def().secrets;
    return fs_ticket_verify(fuzz_text_of(fs_buffer_bytes(text)), &secrets, FUZZ_NOW_S, ticket,
                            error);
}

/* Whatever the server makes of it, the match must verify. */
static void join_with(const fs_buffer *text, const fs_ticket *ticket)
{
    fs_join_message join;
    fs_layout_mark_absent(fs_join_message_layout(), &join);
    join.protocol = FS_PROTOCOL_VERSION;
    join.room = fs_text_of(ticket->room.text);
    join.ticket = fuzz_text_of(fs_buffer_bytes(text));
    fs_buffer frame = {0};
    fs_message_write(&frame, fs_join_message_layout(), &join);
    fuzz_server server = {0};
    fuzz_server_start(&server, fuzz_server_def());
    fuzz_peer_send(&server, &server.peers[0], fs_buffer_bytes(&frame), 0);
    fuzz_server_run(&server, 2);
    fuzz_server_stop(&server);
    fs_buffer_free(&server.peers[0].received);
    fs_buffer_free(&frame);
}

static void require_sound(const fs_ticket *ticket)
{
    const fs_field *field = fs_ticket_layout()->fields;
    for (; field->name; field++)
        if (fs_field_holds_text(field))
            fuzz_require(fs_text_is_clean(fs_field_text(field, ticket)), "%s", field->name);
    fuzz_require(ticket->room.text[0], "a ticket is for no room");
    fuzz_require(ticket->expires_s >= FUZZ_NOW_S, "a ticket has expired");
}

void fuzz_tickets(fs_bytes input)
{
    fs_bytes first = input;
    fuzz_take_part(&input, &first);
    fs_buffer text = {0};
    if (input.size > 0)
        sign(&text, first, input);
    else
        fs_buffer_print(&text, "%.*s", FS_TEXT_ARGS(fuzz_text_of(first)));
    fs_ticket ticket;
    fs_error error = {0};
    if (verify(&text, &ticket, &error)) {
        require_sound(&ticket);
        if (text.size < FS_FRAME_BYTES_MAX / 2)
            join_with(&text, &ticket);
        fs_ticket_free(&ticket);
        text.data[fs_text_hash(fuzz_text_of(fs_buffer_bytes(&text))) % text.size] ^= 1;
        fuzz_require(!verify(&text, &ticket, &error), "a ticket with a changed bit is taken");
    }
    fuzz_require_refusal(&error);
    fs_buffer_free(&text);
}
