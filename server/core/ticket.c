#include "core/ticket.h"

#include <inttypes.h>

#include "core/claims.h"
#include "core/jwt.h"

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

static bool has_claim(const fs_ticket *ticket, const fs_field *claim)
{
    if (claim->type == FS_FIELD_LABEL)
        return fs_field_text(claim, ticket).size > 0;
    return fs_field_number(claim, ticket) >= claim->min;
}

void fs_ticket_sign(const fs_ticket *ticket, fs_bytes secret, fs_buffer *out)
{
    json_t *object = json_pack("{s:I}", "exp", (json_int_t)ticket->expires_s);
    const fs_layout *layout = fs_ticket_layout();
    for (size_t i = 0; i < layout->field_count; i++)
        if (has_claim(ticket, &layout->fields[i]))
            json_object_set_new(object, layout->fields[i].name,
                                fs_claim_of(&layout->fields[i], ticket));
    if (ticket->loadout)
        json_object_set(object, "loadout", fs_loadout_claim(ticket->loadout));
    fs_jwt_sign(object, secret, out);
    json_decref(object);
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
    json_t *payload = fs_jwt_verify(text, secrets, error);
    bool ok =
        payload && read_times(payload, now_s, ticket, error) && read_claims(payload, ticket, error);
    json_decref(payload);
    return ok;
}

void fs_ticket_free(fs_ticket *ticket)
{
    fs_loadout_destroy(ticket->loadout);
    ticket->loadout = NULL;
}
