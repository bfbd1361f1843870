#include "output/transcript.h"

#include <inttypes.h>

#include "output/fields.h"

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

static int print_entity(const fs_transcript *transcript, int64_t id)
{
    const fs_member *member = fs_mirror_find(&transcript->mirror, id);
    if (id == 0)
        return fprintf(transcript->out, "-");
    int width = member ? fs_print_word(transcript->out, fs_text_of(member->told.name)) : 0;
    /* NPCs and matter share their names, so they need their ids too. */
    bool is_unique = width > 0 && member->kind == FS_KIND_PLAYER;
    return is_unique ? width : width + fprintf(transcript->out, "@%" PRId64, id);
}

static bool is_worth_showing(const fs_view_field *field)
{
    return field->kind == FS_VIEW_TEXT ? field->text.size > 0
                                       : field->number != 0 || fs_zero_is_telling(field->name);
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
            fs_print_word(out, field->text);
        else if (field->kind == FS_VIEW_BOOL)
            fputs("true", out);
        else if (strcmp(field->name, "by") == 0 || strcmp(field->name, "target") == 0)
            print_entity(transcript, field->number);
        else
            fprintf(out, "%" PRId64, field->number);
    }
    fputc('\n', out);
}

void fs_transcript_meet(fs_transcript *transcript, const fs_world *world)
{
    FS_EACH (const fs_entity, entity, &world->pools[FS_ENTITIES]) {
        fs_client_event row;
        fs_view_fill(&row, fs_entity_layout(), entity, world->counters.tick - 1, entity->id);
        fs_mirror_update(&transcript->mirror, &row);
    }
}

void fs_transcript_print(void *context, const fs_client_event *event)
{
    fs_transcript *transcript = context;
    bool needs_names = !transcript->is_json || transcript->is_wanted;
    /* The first and last lines of an entity both need its name. */
    bool is_leaving = fs_view_is_departure(event);
    if (needs_names && !is_leaving)
        fs_mirror_update(&transcript->mirror, event);
    if (!transcript->is_wanted ||
        transcript->is_wanted(transcript->context, &transcript->mirror, event)) {
        if (transcript->is_json)
            print_json(transcript->out, event);
        else
            print_text(transcript, event);
    }
    if (needs_names && is_leaving)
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
