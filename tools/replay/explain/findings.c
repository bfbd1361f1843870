#include "replay/explain/findings.h"

#include <stdarg.h>

json_t *fs_finding_add(json_t *list, int32_t tick, const char *type, int32_t entity)
{
    if (json_array_size(list) >= FS_FINDINGS_MAX)
        return NULL;
    json_t *finding = json_pack("{s:i, s:s, s:i}", "tick", tick, "type", type, "entity", entity);
    json_array_append_new(list, finding);
    return finding;
}

void fs_finding_set(json_t *finding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_t *fields = json_vpack_ex(NULL, 0, format, arguments);
    va_end(arguments);
    assert(fields);
    json_object_update_new(finding, fields);
}

static json_t *sentence_of(const char *format, va_list arguments)
{
    fs_error sentence;
    vsnprintf(sentence.message, sizeof sentence.message, format, arguments);
    fs_string_make_clean(sentence.message);
    return json_string(sentence.message);
}

void fs_finding_say(json_t *finding, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_object_set_new(finding, "text", sentence_of(format, arguments));
    va_end(arguments);
}

void fs_finding_note(json_t *finding, const char *format, ...)
{
    if (!json_object_get(finding, "notes"))
        json_object_set_new(finding, "notes", json_array());
    va_list arguments;
    va_start(arguments, format);
    json_array_append_new(json_object_get(finding, "notes"), sentence_of(format, arguments));
    va_end(arguments);
}

int32_t fs_finding_number(const json_t *finding, const char *field)
{
    return (int32_t)json_integer_value(json_object_get(finding, field));
}

const char *fs_finding_text(const json_t *finding, const char *field)
{
    const char *text = json_string_value(json_object_get(finding, field));
    return text ? text : "";
}

bool fs_finding_is(const json_t *finding, const char *type)
{
    return strcmp(fs_finding_text(finding, "type"), type) == 0;
}

static void print_text(const json_t *finding, const json_t *previous, FILE *out)
{
    int32_t tick = fs_finding_number(finding, "tick");
    bool is_heading = fs_finding_is(finding, "match") || fs_finding_is(finding, "network");
    if (is_heading && previous)
        fputc('\n', out);
    else if (!is_heading &&
             (fs_finding_is(previous, "match") || fs_finding_is(previous, "network") ||
              tick != fs_finding_number(previous, "tick")))
        fprintf(out, "\nTick %d\n", (int)tick);
    fprintf(out, "%s%s\n", is_heading ? "" : "  ", fs_finding_text(finding, "text"));
    const json_t *notes = json_object_get(finding, "notes");
    for (size_t i = 0; i < json_array_size(notes); i++)
        fprintf(out, "%s%s\n", is_heading ? "" : "    ",
                json_string_value(json_array_get(notes, i)));
}

void fs_findings_print(const json_t *list, bool is_json, FILE *out)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *finding = json_array_get(list, i);
        if (is_json)
            fs_json_print_line(json_incref(finding), out);
        else
            print_text(finding, i > 0 ? json_array_get(list, i - 1) : NULL, out);
    }
}
