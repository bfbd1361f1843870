#include "bots/own_ticket.h"

#include <time.h>

#include "client/lean.h"
#include "core/ticket.h"

/* Enough for the two machines' clocks to disagree. */
enum { LIFETIME_S = 3600 };

/* A bad name is left out, for the client to refuse in its own words. */
static fs_label claim_of(const char *name)
{
    fs_text text = fs_text_of(name);
    return fs_label_of(text.size <= FS_NAME_BYTES_MAX && fs_text_is_clean(text) ? text
                                                                                : (fs_text){0});
}

static fs_role role_of(const char *name)
{
    for (fs_role role = FS_ROLE_PLAYER; name && role <= FS_ROLE_DIRECTOR; role++)
        if (strcmp(name, fs_role_names[role]) == 0)
            return role;
    return FS_ROLE_PLAYER;
}

fs_client *fs_connect_with_own_ticket(fs_client_def def, fs_bytes secret)
{
    fs_buffer text = {0};
    if (secret.size > 0) {
        /* With no `sub`, or the bots of two load tests would replace their namesakes. */
        fs_ticket ticket = {.room = claim_of(def.room),
                            .role = role_of(def.role),
                            .name = claim_of(def.name),
                            .pack = claim_of(def.pack),
                            .map = claim_of(def.map),
                            .live = FS_ABSENT,
                            .expires_s = (int64_t)time(NULL) + LIFETIME_S};
        fs_ticket_sign(&ticket, secret, &text);
        def.ticket = (const char *)text.data;
    }
    fs_client *client = fs_client_connect_lean(&def);
    fs_buffer_free(&text);
    return client;
}
