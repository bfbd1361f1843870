/* formshift ticket */
#include "core/ticket.h"

#include <stdio.h>
#include <time.h>

#include "cli/commands.h"
#include "cli/secret.h"
#include "core/claims.h"
#include "output/json.h"

/* The flags that each give one value, by its name in the ticket or in the loadout. */
static const struct {
    const char *flag;
    const char *value_name;
    const char *help;
    const char *claim;
} simple_flags[] = {
    {"room", "NAME", "the room that it admits to", "room"},
    {"role", "ROLE", "player (the default), spectator or director", "role"},
    {"player", "ID", "the game's own id for the player", "sub"},
    {"name", "NAME", "the name that everyone sees (default: the player chooses)", "name"},
    {"pack", "NAME", "the room's pack", "pack"},
    {"map", "NAME", "the room's map", "map"},
    {"seed", "N", "the room's seed, which whoever holds the ticket can read", "seed"},
    {"room-size", "N", "the room's limit of players", "room_size"},
    {"live", "BOOL", "whether the room reloads its rules, if this join makes it", "live"},
    {"team", "N", "the player's team", "team"},
    {"profession", "NAME", "the player's profession", "profession"},
    {"gender", "GENDER", "male or female, for the profession's model", "gender"},
    {"model", "NAME", "the player's model", "model"},
    {"weapon", "NAME", "the player's weapon", "weapon"},
};

typedef struct request {
    const char *values[FS_COUNT(simple_flags)];
    fs_strings skills;
    fs_strings modifiers;
    fs_strings unlocked;
    bool has_no_weapon;
    bool has_no_skills;
    int32_t seconds;
    const char *secret_path;
    bool is_json;
} request;

static const fs_usage usage = {
    .command = "ticket",
    .summary = "Signs a join ticket: a JWT with HS256, which any JWT library could make too.",
    .example = "formshift ticket --secret-file secret.txt --room r1 --player u-17 --team 1 \\\n"
               "    --modifier cost_discount_percent=20",
};

static void parse(int argc, char **argv, request *self)
{
    const fs_option others[] = {
        {"no-weapon", NULL, "the player has no weapon", .flag = &self->has_no_weapon},
        {"skill", "NAME[:LEVEL]", "a skill that the player knows; may repeat (default: all)",
         .repeated = &self->skills},
        {"no-skills", NULL, "the player knows no skill", .flag = &self->has_no_skills},
        {"modifier", "KEY=N", "an argument of the command `modify`; may repeat",
         .repeated = &self->modifiers},
        {"unlock", "FORM", "a locked form that the player may enter; may repeat",
         .repeated = &self->unlocked},
        {"seconds", "N", "how long it can be used to join", .number = &self->seconds, .min = 1,
         .max = INT32_MAX},
        fs_option_secret_file(&self->secret_path),
        fs_option_json(&self->is_json),
        {0},
    };
    fs_option options[FS_COUNT(simple_flags) + FS_COUNT(others)];
    for (size_t i = 0; i < FS_COUNT(simple_flags); i++)
        options[i] = (fs_option){simple_flags[i].flag, simple_flags[i].value_name,
                                 simple_flags[i].help, .text = &self->values[i]};
    memcpy(options + FS_COUNT(simple_flags), others, sizeof others);
    fs_usage with_options = usage;
    with_options.options = options;
    fs_options_parse(&with_options, argc, argv);
}

/* Checks the value as the command's argument of that name. NULL on failure. */
static json_t *argument_of(fs_command_kind kind, const char *name, const char *value,
                           fs_error *error)
{
    fs_command command = fs_command_of(kind, 0);
    const fs_field *field = fs_layout_find(fs_command_layout(kind), fs_text_of(name));
    return fs_field_set_text(field, &command.as, fs_text_of(value), error)
               ? fs_claim_of(field, &command.as)
               : NULL;
}

/* Such as meteor:3 or windup_delta_ms=-50. With no `fallback`, the number must be there. */
static bool add_pair(json_t *map, fs_text pair, int32_t fallback, fs_error *error)
{
    static const fs_field key_field = {.type = FS_FIELD_LABEL, .required = true};
    fs_text name = {pair.bytes, strcspn(pair.bytes, ":=,")};
    int64_t number = fallback;
    bool has_number =
        name.size < pair.size
            ? fs_text_to_number((fs_text){name.bytes + name.size + 1, pair.size - name.size - 1},
                                &number)
            : fallback != FS_ABSENT;
    if (!has_number)
        return fs_fail(error, "expected a name and a whole number, got \"%.*s\"",
                       FS_QUOTE_ARGS(pair));
    fs_label key;
    if (!fs_field_set_text(&key_field, &key, name, error))
        return false;
    json_object_set_new(map, key.text, json_integer(number));
    return true;
}

/* A value may hold several pairs, with commas between them. */
static bool add_map(json_t *loadout, const char *key, const fs_strings *values, int32_t fallback,
                    fs_error *error)
{
    json_t *map = json_object();
    json_object_set_new(loadout, key, map);
    for (size_t i = 0; i < values->count; i++) {
        for (const char *rest = values->items[i]; *rest; rest += strspn(rest, ", ")) {
            fs_text pair = {rest, strcspn(rest, ",")};
            if (!add_pair(map, pair, fallback, error))
                return false;
            rest += pair.size;
        }
    }
    return true;
}

static bool add_powers(const request *self, json_t *loadout, fs_error *error)
{
    if (self->has_no_weapon && json_object_get(loadout, "weapon"))
        return fs_fail(error, "expected --weapon or --no-weapon, got both");
    if (self->has_no_skills && self->skills.count > 0)
        return fs_fail(error, "expected --skill or --no-skills, got both");
    if (self->has_no_weapon)
        json_object_set_new(loadout, "weapon", json_string(""));
    if ((self->has_no_skills || self->skills.count > 0) &&
        !add_map(loadout, "skills", &self->skills, 1, error))
        return fs_fail_in(error, "--skill: ");
    if (self->modifiers.count > 0 &&
        !add_map(loadout, "modifiers", &self->modifiers, FS_ABSENT, error))
        return fs_fail_in(error, "--modifier: ");
    if (self->unlocked.count > 0)
        json_object_set_new(loadout, "unlocked", json_array());
    for (size_t i = 0; i < self->unlocked.count; i++) {
        json_t *form = argument_of(FS_COMMAND_UNLOCK, "form", self->unlocked.items[i], error);
        if (!form)
            return fs_fail_in(error, "--unlock: ");
        json_array_append_new(json_object_get(loadout, "unlocked"), form);
    }
    return true;
}

static bool set_claim(fs_ticket *ticket, json_t *loadout, const char *claim, const char *value,
                      fs_error *error)
{
    const fs_field *field = fs_layout_find(fs_ticket_layout(), fs_text_of(claim));
    if (field)
        return fs_field_set_text(field, ticket, fs_text_of(value), error);
    json_t *argument = argument_of(FS_COMMAND_SPAWN, claim, value, error);
    return argument && json_object_set_new(loadout, claim, argument) == 0;
}

static bool fill(const request *self, fs_ticket *ticket, json_t *loadout, fs_error *error)
{
    for (size_t i = 0; i < FS_COUNT(simple_flags); i++)
        if (self->values[i] &&
            !set_claim(ticket, loadout, simple_flags[i].claim, self->values[i], error))
            return fs_fail_in(error, "--%s: ", simple_flags[i].flag);
    if (!ticket->room.text[0])
        return fs_fail(error, "expected --room NAME");
    uint64_t seed;
    if (ticket->seed.text[0] && !fs_seed_read(fs_text_of(ticket->seed.text), &seed, error))
        return fs_fail_in(error, "--");
    if (!add_powers(self, loadout, error))
        return false;
    if (json_object_size(loadout) == 0)
        return true;
    ticket->loadout = fs_loadout_read(loadout, error);
    return ticket->loadout != NULL;
}

int fs_cli_ticket(int argc, char **argv)
{
    request self = {.seconds = 3600};
    parse(argc, argv, &self);
    fs_bytes secret;
    fs_error error;
    if (!fs_secret_load(self.secret_path, &secret, &error))
        return fs_exit_with(&error);
    if (secret.size == 0)
        fs_usage_fail(&usage, "expected --secret-file FILE, or FORMSHIFT_SECRET");

    fs_ticket ticket = {.live = FS_ABSENT, .expires_s = (int64_t)time(NULL) + self.seconds};
    json_t *loadout = json_object();
    bool is_filled = fill(&self, &ticket, loadout, &error);
    json_decref(loadout);
    if (!is_filled)
        fs_usage_fail(&usage, error.message);
    fs_buffer text = {0};
    fs_ticket_sign(&ticket, secret, &text);
    if (self.is_json)
        fs_json_print_line(json_pack("{s:s, s:I}", "ticket", (const char *)text.data, "exp",
                                     (json_int_t)ticket.expires_s),
                           stdout);
    else
        puts((const char *)text.data);
    fs_buffer_free(&text);
    fs_ticket_free(&ticket);
    return FS_EXIT_OK;
}
