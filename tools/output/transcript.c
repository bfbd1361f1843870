#include "output/transcript.h"

#include <inttypes.h>

#include "output/json.h"

enum { NAME_COLUMNS = 8, TYPE_COLUMNS = 18 };

void fs_transcript_free(fs_transcript *transcript)
{
    fs_mirror_free(&transcript->mirror);
}

static void print_json(FILE *out, const fs_client_event *event)
{
    json_t *line = json_pack("{s:i, s:s, s:i}", "tick", event->tick, "type", event->type, "entity",
                             event->entity);
    for (size_t i = 0; i < event->field_count; i++) {
        const fs_view_field *field = &event->fields[i];
        json_t *value = field->kind == FS_VIEW_TEXT   ? fs_json_text(field->text)
                        : field->kind == FS_VIEW_BOOL ? json_boolean(field->number)
                                                      : json_integer(field->number);
        json_object_set_new(line, field->name, value);
    }
    fs_json_print_line(line, out);
}

/* In quotes if it could be taken for more than one word. Returns the bytes printed. */
static int print_word(FILE *out, fs_text text)
{
    if (!memchr(text.bytes, ' ', text.size) && !memchr(text.bytes, '"', text.size))
        return fprintf(out, "%.*s", FS_TEXT_ARGS(text));
    json_t *quoted = fs_json_text(text);
    json_dumpf(quoted, out, JSON_ENCODE_ANY);
    json_decref(quoted);
    return (int)text.size + 2;
}

static int print_entity(const fs_transcript *transcript, int64_t id)
{
    const fs_member *member = fs_mirror_find(&transcript->mirror, id);
    if (id == 0)
        return fprintf(transcript->out, "-");
    int width = member ? print_word(transcript->out, fs_text_of(member->told.name)) : 0;
    /* NPCs and matter share their names, so they need their ids too. */
    bool is_unique = width > 0 && member->kind == FS_KIND_PLAYER;
    return is_unique ? width : width + fprintf(transcript->out, "@%" PRId64, id);
}

static bool is_worth_showing(const fs_view_field *field)
{
    /* For the other numbers, 0 means none. */
    static const char *const telling_zeros[] = {"x",  "z",      "vx",         "vz",     "facing",
                                                "hp", "damage", "energy",     "number", "channel",
                                                "by", "shape",  "weapon_type"};
    if (field->kind == FS_VIEW_TEXT)
        return field->text.size > 0;
    for (size_t i = 0; i < FS_COUNT(telling_zeros); i++)
        if (strcmp(field->name, telling_zeros[i]) == 0)
            return true;
    return field->number != 0;
}

static void print_text(const fs_transcript *transcript, const fs_client_event *event)
{
    FILE *out = transcript->out;
    fprintf(out, "%5" PRId32 "  ", event->tick);
    int width = print_entity(transcript, event->entity);
    fprintf(out, "%*s %s", width < NAME_COLUMNS ? NAME_COLUMNS - width : 0, "", event->type);
    int padding = TYPE_COLUMNS - (int)strlen(event->type);
    for (size_t i = 0; i < event->field_count; i++) {
        const fs_view_field *field = &event->fields[i];
        if (!is_worth_showing(field))
            continue;
        fprintf(out, "%*s %s=", padding > 0 ? padding : 0, "", field->name);
        padding = 0;
        if (field->kind == FS_VIEW_TEXT)
            print_word(out, field->text);
        else if (field->kind == FS_VIEW_BOOL)
            fputs("true", out);
        else if (strcmp(field->name, "by") == 0 || strcmp(field->name, "target") == 0)
            print_entity(transcript, field->number);
        else
            fprintf(out, "%" PRId64, field->number);
    }
    fputc('\n', out);
}

void fs_transcript_print(void *context, const fs_client_event *event)
{
    fs_transcript *transcript = context;
    if (transcript->is_json) {
        print_json(transcript->out, event);
        return;
    }
    /* The first and last lines of an entity both need its name. */
    bool is_leaving = strcmp(event->type, "despawned") == 0;
    if (!is_leaving)
        fs_mirror_update(&transcript->mirror, event);
    print_text(transcript, event);
    if (is_leaving)
        fs_mirror_update(&transcript->mirror, event);
}

void fs_transcript_print_tick(void *transcript, fs_events events)
{
    for (size_t i = 0; i < events.count; i++) {
        const fs_event *event = &events.items[i];
        fs_client_event view;
        fs_view_fill(&view, fs_event_layout(event->type), &event->as, events.tick, event->entity);
        fs_transcript_print(transcript, &view);
    }
}
