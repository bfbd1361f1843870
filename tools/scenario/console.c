#include "scenario/console.h"

#include <inttypes.h>
#include <stdlib.h>

enum { COMMANDS_PER_LINE_MAX = 64 };

static void print_help(FILE *talk)
{
    fputs("  ann spawn x=0 z=0       a command, which runs in the next tick\n"
          "  ann attack; bob attack  several in one tick\n"
          "  120 ann attack          run up to tick 120 first\n"
          "  step [N]                run N ticks; an empty line runs one\n"
          "  state                   list the entities\n"
          "  quit\n"
          "Commands:\n",
          talk);
    for (fs_command_kind kind = 0; kind < FS_COMMAND_COUNT; kind++) {
        const fs_layout *layout = fs_command_layout(kind);
        fprintf(talk, "  %s", layout->name);
        for (size_t i = 0; i < layout->field_count; i++)
            fprintf(talk, " %s=", layout->fields[i].name);
        fputc('\n', talk);
    }
}

static void print_state(const fs_world *world, FILE *talk)
{
    FS_EACH (const fs_entity, entity, &world->pools[FS_ENTITIES])
        fprintf(talk,
                "  @%" PRId32 " %s: %.*s, %s, %" PRId32 "/%" PRId32 " hp, %" PRId32
                " energy, at x=%" PRId32 " z=%" PRId32 " facing=%" PRId32 "\n",
                entity->id, entity->name.text, FS_TEXT_ARGS(entity->form->row.name),
                fs_phase_names[entity->phase], entity->hp, entity->max_hp, entity->energy,
                entity->x, entity->z, entity->facing);
}

static bool step(fs_runner *runner, fs_text count_word, fs_error *error)
{
    int32_t now = fs_runner_next_tick(runner);
    const fs_field field = {.type = FS_FIELD_INT, .min = 1, .max = FS_TICK_MAX - now};
    int32_t count;
    if (!fs_field_set_text(&field, &count, count_word.size ? count_word : fs_text_of("1"), error))
        return fs_fail_in(error, "step: ");
    fs_runner_run_until(runner, now + count);
    return true;
}

/* Takes all before the next `;` that is outside quotes and comments, and drops the `;`. */
static fs_text take_command(fs_text *rest)
{
    fs_text whole = *rest;
    for (fs_text word; (word = fs_scenario_take_word(rest)).size > 0;) {
        bool is_quoted = false;
        for (const char *c = word.bytes; c < word.bytes + word.size; c++) {
            is_quoted ^= *c == '"';
            if (*c == ';' && !is_quoted) {
                size_t size = (size_t)(c - whole.bytes);
                *rest = (fs_text){c + 1, whole.size - size - 1};
                return (fs_text){whole.bytes, size};
            }
        }
    }
    return whole;
}

static bool has_words(fs_text text)
{
    return fs_scenario_take_word(&text).size > 0;
}

static bool parse_commands(fs_text text, fs_scenario_line *lines, size_t *count, fs_error *error)
{
    do {
        if (*count == COMMANDS_PER_LINE_MAX)
            return fs_fail(error, "more than %d commands on one line", COMMANDS_PER_LINE_MAX);
        if (!fs_scenario_parse_command(take_command(&text), &lines[(*count)++], error))
            return false;
    } while (has_words(text));
    return true;
}

/* A line runs whole or not at all, so its labels are tried on a copy first. */
static bool check_labels(const fs_labels *known, const fs_scenario_line *lines, size_t count,
                         fs_error *error)
{
    fs_labels trial = {0};
    fs_command command;
    bool ok = true;
    for (size_t i = 0; i < known->by_name.count; i++) {
        fs_scenario_line spawn = {.label = known->by_name.entries[i].name,
                                  .command.kind = FS_COMMAND_SPAWN};
        fs_labels_resolve(&trial, &spawn, 1, &command, error);
    }
    for (size_t i = 0; ok && i < count; i++)
        ok = fs_labels_resolve(&trial, &lines[i], 1, &command, error);
    fs_labels_free(&trial);
    return ok;
}

static bool run_commands(fs_runner *runner, fs_text text, fs_error *error)
{
    int32_t now = fs_runner_next_tick(runner);
    int32_t tick = now;
    fs_text after_tick = text;
    fs_text first = fs_scenario_take_word(&after_tick);
    int64_t number;
    if (fs_text_to_number(first, &number)) {
        if (!fs_scenario_parse_tick(first, &tick, error))
            return false;
        text = after_tick;
    }
    if (tick < now || tick == FS_TICK_MAX)
        return fs_fail(error,
                       "tick %" PRId32 " is past; put commands for one tick on one line,"
                       " with `;` between them",
                       tick);
    fs_scenario_line lines[COMMANDS_PER_LINE_MAX];
    size_t count = 0;
    if (!parse_commands(text, lines, &count, error) ||
        !check_labels(&runner->labels, lines, count, error))
        return false;
    bool ok = true;
    int32_t reload_tick = -1;
    for (size_t i = 0; ok && i < count; i++)
        ok = fs_scenario_check_reload(&lines[i], tick, &reload_tick, error) &&
             fs_scenario_load_pack(&lines[i], error);
    if (ok) {
        fs_runner_run_until(runner, tick);
        for (size_t i = 0; i < count; i++)
            fs_runner_queue(runner, &lines[i], error);
        fs_runner_run_until(runner, tick + 1);
    }
    for (size_t i = 0; i < count; i++)
        fs_revision_destroy(lines[i].revision);
    return ok;
}

/* False to quit. */
static bool obey(fs_runner *runner, fs_text line, FILE *talk)
{
    fs_text rest = line;
    fs_text first = fs_scenario_take_word(&rest);
    fs_text second = fs_scenario_take_word(&rest);
    fs_error error;
    bool ok = true;
    if (second.size == 0 && (fs_text_is(first, "quit") || fs_text_is(first, "exit")))
        return false;
    if (second.size == 0 && fs_text_is(first, "help"))
        print_help(talk);
    else if (second.size == 0 && fs_text_is(first, "state"))
        print_state(fs_match_world(runner->match), talk);
    else if (fs_text_is(first, "step") && has_words(rest))
        ok = fs_fail(&error, "step: expected one number, and nothing after it");
    else if (line.size == 0 || fs_text_is(first, "step"))
        ok = step(runner, second, &error);
    else if (first.size > 0)
        ok = run_commands(runner, line, &error);
    if (!ok)
        fprintf(talk, "error: %s\n", error.message);
    return true;
}

void fs_console_run(fs_runner *runner, FILE *in, FILE *talk)
{
    fputs("Try `ann spawn`, then `ann switch form=wolf`, then `step 30`. `help` lists the rest.\n",
          talk);
    char *line = NULL;
    size_t capacity = 0;
    do {
        fflush(NULL);
        fprintf(talk, "%" PRId32 "> ", fs_runner_next_tick(runner));
    } while (getline(&line, &capacity, in) >= 0 &&
             obey(runner, (fs_text){line, strcspn(line, "\r\n")}, talk) &&
             !fs_runner_has_ended(runner));
    if (feof(in) || ferror(in))
        fputc('\n', talk);
    free(line);
}
