/* formshift ticket */
#include "core/ticket.h"

#include <stdio.h>
#include <stdlib.h>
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

static _Noreturn void refuse(const char *flag, fs_error *error)
{
    fs_error_prepend(error, "--%s: ", flag);
    fs_usage_fail(&usage, error->message);
}

static void set_field(const char *flag, const fs_field *field, void *owner, const char *value)
{
    fs_error error;
    if (!fs_field_set_text(field, owner, fs_text_of(value), &error))
        refuse(flag, &error);
}

static json_t *argument_of(const char *flag, fs_command_kind kind, const char *name,
                           const char *value)
{
    fs_command command = fs_command_of(kind, 0);
    const fs_field *field = fs_layout_find(fs_command_layout(kind), fs_text_of(name));
    set_field(flag, field, &command.as, value);
    return fs_claim_of(field, &command.as);
}

/* From values such as meteor:3, or with a comma between several. A number left out is 1. */
static json_t *map_of(const char *flag, const fs_strings *pairs)
{
    static const fs_field key_field = {.type = FS_FIELD_LABEL, .required = true};
    json_t *map = json_object();
    for (size_t i = 0; i < pairs->count; i++) {
        char *copy = strdup(pairs->items[i]);
        char *rest;
        for (char *pair = strtok_r(copy, ",", &rest); pair; pair = strtok_r(NULL, ",", &rest)) {
            char *separator = strpbrk(pair, ":=");
            int64_t number = 1;
            fs_error error;
            if (separator ? !fs_text_to_number(fs_text_of(separator + 1), &number)
                          : strcmp(flag, "skill") != 0) {
                fs_error_set(&error, "expected a name, = and a whole number; got \"%s\"", pair);
                refuse(flag, &error);
            }
            if (separator)
                *separator = '\0';
            fs_label key;
            set_field(flag, &key_field, &key, pair + strspn(pair, " "));
            json_object_set_new(map, key.text, json_integer(number));
        }
        free(copy);
    }
    return map;
}

static void add_powers(const request *self, json_t *loadout)
{
    if (self->has_no_weapon && json_object_get(loadout, "weapon"))
        fs_usage_fail(&usage, "expected --weapon or --no-weapon, got both");
    if (self->has_no_skills && self->skills.count > 0)
        fs_usage_fail(&usage, "expected --skill or --no-skills, got both");
    if (self->has_no_weapon)
        json_object_set_new(loadout, "weapon", json_string(""));
    if (self->has_no_skills || self->skills.count > 0)
        json_object_set_new(loadout, "skills", map_of("skill", &self->skills));
    if (self->modifiers.count > 0)
        json_object_set_new(loadout, "modifiers", map_of("modifier", &self->modifiers));
    if (self->unlocked.count > 0)
        json_object_set_new(loadout, "unlocked", json_array());
    for (size_t i = 0; i < self->unlocked.count; i++)
        json_array_append_new(
            json_object_get(loadout, "unlocked"),
            argument_of("unlock", FS_COMMAND_UNLOCK, "form", self->unlocked.items[i]));
}

static fs_ticket ticket_of(const request *self)
{
    fs_ticket ticket = {.live = FS_ABSENT, .expires_s = (int64_t)time(NULL) + self->seconds};
    json_t *loadout = json_object();
    for (size_t i = 0; i < FS_COUNT(simple_flags); i++) {
        const char *flag = simple_flags[i].flag;
        const char *claim = simple_flags[i].claim;
        const fs_field *field = fs_layout_find(fs_ticket_layout(), fs_text_of(claim));
        if (self->values[i] && field)
            set_field(flag, field, &ticket, self->values[i]);
        else if (self->values[i])
            json_object_set_new(loadout, claim,
                                argument_of(flag, FS_COMMAND_SPAWN, claim, self->values[i]));
    }
    add_powers(self, loadout);

    uint64_t seed;
    fs_error error;
    if (!ticket.room.text[0])
        fs_usage_fail(&usage, "expected --room NAME");
    if (ticket.seed.text[0] && !fs_seed_read(fs_text_of(ticket.seed.text), &seed, &error))
        fs_usage_fail(&usage, error.message);
    if (json_object_size(loadout) > 0) {
        ticket.loadout = fs_loadout_read(loadout, &error);
        if (!ticket.loadout)
            fs_usage_fail(&usage, error.message);
    }
    json_decref(loadout);
    return ticket;
}

int fs_cli_ticket(int argc, char **argv)
{
    request self = {.seconds = 3600};
    parse(argc, argv, &self);
    fs_ticket ticket = ticket_of(&self);
    fs_bytes secret;
    fs_error error;
    if (!fs_secret_load(self.secret_path, &secret, &error)) {
        fs_ticket_free(&ticket);
        return fs_exit_with(&error);
    }
    if (secret.size == 0)
        fs_usage_fail(&usage, "expected --secret-file FILE, or FORMSHIFT_SECRET");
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
