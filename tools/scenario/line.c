#include "scenario/line.h"

#include "pack/load.h"

/* The bytes in the space at `at`, or 0. Editors and web pages slip in the last two kinds. */
static size_t space_size(fs_text text, size_t at)
{
    static const char *const spaces[] = {" ", "\t", "\xc2\xa0", "\xe3\x80\x80"};
    for (size_t i = 0; i < FS_COUNT(spaces); i++) {
        size_t size = strlen(spaces[i]);
        if (text.size - at >= size && memcmp(text.bytes + at, spaces[i], size) == 0)
            return size;
    }
    return 0;
}

fs_text fs_scenario_take_word(fs_text *rest)
{
    size_t start = 0;
    while (space_size(*rest, start) > 0)
        start += space_size(*rest, start);
    if (start < rest->size && rest->bytes[start] == '#')
        start = rest->size;
    size_t end = start;
    for (bool is_quoted = false; end < rest->size && (is_quoted || !space_size(*rest, end)); end++)
        is_quoted ^= rest->bytes[end] == '"';
    fs_text word = {rest->bytes + start, end - start};
    *rest = (fs_text){rest->bytes + end, rest->size - end};
    return word;
}

bool fs_scenario_parse_tick(fs_text word, int32_t *tick, fs_error *error)
{
    static const fs_field field = {.type = FS_FIELD_INT, .max = FS_TICK_MAX - 1};
    return fs_field_set_text(&field, tick, word, error) || fs_fail_in(error, "tick: ");
}

static bool unquote(fs_text *value, fs_error *error)
{
    if (value->size >= 2 && value->bytes[0] == '"' && value->bytes[value->size - 1] == '"')
        *value = (fs_text){value->bytes + 1, value->size - 2};
    return !memchr(value->bytes, '"', value->size) ||
           fs_fail(error, "expected quotes only around the whole value");
}

static bool parse_argument(fs_text word, fs_scenario_line *line, fs_error *error)
{
    fs_command *command = &line->command;
    const fs_layout *layout = fs_command_layout(command->kind);
    const char *equals = memchr(word.bytes, '=', word.size);
    if (!equals)
        return fs_fail(error, "expected key=value, got \"%.*s\"", FS_QUOTE_ARGS(word));
    fs_text key = {word.bytes, (size_t)(equals - word.bytes)};
    fs_text value = {equals + 1, word.size - key.size - 1};
    const fs_field *field = fs_layout_find(layout, key);
    if (!field) {
        fs_error_set(error, "unknown argument \"%.*s\"; it takes ", FS_QUOTE_ARGS(key));
        fs_layout_append_names(layout, error);
        return false;
    }
    if (fs_field_is_given(field, &command->as))
        return fs_fail(error, "%s: given twice", field->name);
    if (field->is_entity && unquote(&value, error)) {
        line->target_field = field;
        line->target_label = value;
        value = fs_text_of("1"); /* So that it counts as given until the label is resolved. */
    }
    return (unquote(&value, error) && fs_field_set_text(field, &command->as, value, error)) ||
           fs_fail_in(error, "%s: ", field->name);
}

bool fs_scenario_parse_command(fs_text text, fs_scenario_line *line, fs_error *error)
{
    static const fs_field label_field = {.type = FS_FIELD_TEXT, .required = true};
    fs_text label = fs_scenario_take_word(&text);
    fs_text name = fs_scenario_take_word(&text);
    if (name.size == 0)
        return fs_fail(error, "expected an entity and a command, as in `10 ann switch form=wolf`");
    if (!unquote(&label, error) || !fs_field_set_text(&label_field, &line->label, label, error))
        return fs_fail_in(error, "entity: ");
    fs_command_kind kind;
    if (!fs_command_kind_named(name, &kind)) {
        fs_error_set(error, "unknown command \"%.*s\"; expected one of ", FS_QUOTE_ARGS(name));
        fs_command_append_names(error);
        return false;
    }
    const fs_layout *layout = fs_command_layout(kind);
    line->command = fs_command_of(kind, 0);
    line->target_field = NULL;
    line->revision = NULL;
    if (fs_text_is(line->label, FS_ROOM_LABEL) && !layout->works_on_room)
        return fs_fail(error, "%s: expected an entity; `" FS_ROOM_LABEL "` is the room",
                       layout->name);
    for (fs_text word; (word = fs_scenario_take_word(&text)).size > 0;)
        if (!parse_argument(word, line, error))
            return fs_fail_in(error, "%s: ", layout->name);
    if (kind == FS_COMMAND_SPAWN && !line->command.as.spawn.name.bytes)
        line->command.as.spawn.name = line->label;
    return fs_layout_check_given(layout, &line->command.as, error) ||
           fs_fail_in(error, "%s: ", layout->name);
}

bool fs_scenario_load_pack(fs_scenario_line *line, fs_error *error)
{
    if (line->command.kind != FS_COMMAND_RELOAD)
        return true;
    fs_pack pack;
    fs_phrase source = fs_phrase_of(line->command.as.reload.revision);
    bool ok = fs_pack_load(source.text, &pack, error) || fs_fail_in(error, "reload: ");
    line->revision = pack.revision;
    return ok;
}

/* A match keeps only the last revision that a tick cites. */
bool fs_scenario_check_reload(const fs_scenario_line *line, int32_t tick, int32_t *reload_tick,
                              fs_error *error)
{
    if (line->command.kind != FS_COMMAND_RELOAD)
        return true;
    bool is_second = tick == *reload_tick;
    *reload_tick = tick;
    return !is_second || fs_fail(error, "reload: expected at most one in a tick, got a second");
}
