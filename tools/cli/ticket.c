/* formshift ticket */
#include "core/ticket.h"

#include <stdio.h>
#include <time.h>

#include "cli/commands.h"
#include "cli/secret.h"
#include "output/json.h"

static void set_claim(const fs_usage *usage, const char *flag, fs_field field, void *claim,
                      const char *value)
{
    fs_error error;
    if (value && !fs_field_set_text(&field, claim, fs_text_of(value), &error)) {
        fs_error_prepend(&error, "--%s: ", flag);
        fs_usage_fail(usage, error.message);
    }
}

int fs_cli_ticket(int argc, char **argv)
{
    const char *secret_path = NULL;
    const char *room = NULL;
    const char *role = fs_role_names[FS_ROLE_PLAYER];
    const char *player = NULL;
    const char *pack = NULL;
    const char *map = NULL;
    const char *live = NULL;
    int32_t seconds = 3600;
    bool is_json = false;
    const fs_option options[] = {
        {"room", "NAME", "the room that it admits to", .text = &room},
        {"role", "ROLE", "player, spectator or director", .text = &role},
        {"player", "ID", "the game's own id for the player", .text = &player},
        {"pack", "NAME", "the room's pack, if this join makes it", .text = &pack},
        {"map", "NAME", "the room's map, if this join makes it", .text = &map},
        {"live", "BOOL", "whether the room reloads its rules, if this join makes it",
         .text = &live},
        {"seconds", "N", "how long it can be used to join", .number = &seconds, .min = 1,
         .max = INT32_MAX},
        fs_option_secret_file(&secret_path),
        fs_option_json(&is_json),
        {0},
    };
    const fs_usage usage = {
        .command = "ticket",
        .summary = "Signs a join ticket: a JWT with HS256, which any JWT library could make too.",
        .example = "formshift ticket --room r1 --role director --secret-file secret.txt",
        .options = options,
    };
    fs_options_parse(&usage, argc, argv);
    if (!room)
        fs_usage_fail(&usage, "expected --room NAME");
    const fs_field name = {.type = FS_FIELD_LABEL, .required = true};
    fs_ticket ticket = {.live = FS_ABSENT, .expires_s = (int64_t)time(NULL) + seconds};
    set_claim(&usage, "room", name, &ticket.room, room);
    set_claim(&usage, "role", (fs_field){.type = FS_FIELD_ENUM, .choices = fs_role_names},
              &ticket.role, role);
    set_claim(&usage, "player", name, &ticket.player, player);
    set_claim(&usage, "pack", name, &ticket.pack, pack);
    set_claim(&usage, "map", name, &ticket.map, map);
    set_claim(&usage, "live", (fs_field){.type = FS_FIELD_BOOL}, &ticket.live, live);

    fs_bytes secret;
    fs_error error;
    if (!fs_secret_load(secret_path, &secret, &error))
        return fs_exit_with(&error);
    if (secret.size == 0)
        fs_usage_fail(&usage, "expected --secret-file FILE, or FORMSHIFT_SECRET");
    fs_buffer text = {0};
    fs_ticket_sign(&ticket, secret, &text);
    if (is_json)
        fs_json_print_line(json_pack("{s:s, s:I}", "ticket", (const char *)text.data, "exp",
                                     (json_int_t)ticket.expires_s),
                           stdout);
    else
        puts((const char *)text.data);
    fs_buffer_free(&text);
    return FS_EXIT_OK;
}
