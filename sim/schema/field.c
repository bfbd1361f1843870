#include "schema/field.h"

#include <assert.h>
#include <inttypes.h>

#include "schema/fraction.h"

static size_t text_bytes_max(const fs_field *field)
{
    if (field->type == FS_FIELD_PHRASE)
        return FS_PATH_BYTES_MAX;
    return field->max ? (size_t)field->max : FS_NAME_BYTES_MAX;
}

static int32_t choice_count(const fs_field *field)
{
    int32_t count = 0;
    while (field->choices[count])
        count++;
    return count;
}

fs_text fs_field_text(const fs_field *field, const void *owner)
{
    const void *value = fs_field_in(field, owner);
    if (field->type == FS_FIELD_ENUM)
        return fs_text_of(field->choices[fs_field_number(field, owner)]);
    if (field->type == FS_FIELD_LABEL)
        return fs_text_of(((const fs_label *)value)->text);
    if (field->type == FS_FIELD_PHRASE)
        return fs_text_of(((const fs_phrase *)value)->text);
    if (field->type == FS_FIELD_ROW) {
        const fs_row *row = fs_field_row(field, owner);
        return row ? row->name : fs_text_of("");
    }
    assert(fs_field_is_text(field));
    return *(const fs_text *)value;
}

bool fs_field_is_given(const fs_field *field, const void *owner)
{
    if (fs_field_is_text(field))
        return fs_field_text(field, owner).bytes != NULL;
    return fs_field_number(field, owner) != FS_ABSENT;
}

void fs_field_append_expected(const fs_field *field, fs_error *error)
{
    switch (field->type) {
    case FS_FIELD_INT:
        if (field->is_fraction)
            fs_error_append(error, "a fraction from 0 to 1");
        else
            fs_error_append(error, "a whole number from %" PRId32 " to %" PRId32, field->min,
                            field->max);
        break;
    case FS_FIELD_BOOL:
        fs_error_append(error, "true or false");
        break;
    case FS_FIELD_ENUM:
        for (size_t i = 0; field->choices[i]; i++)
            fs_error_append(error, "%s%s", i ? ", " : "one of ", field->choices[i]);
        break;
    case FS_FIELD_GROUP:
        fs_error_append(error, "a map of fields");
        break;
    case FS_FIELD_LIST:
        fs_error_append(error, "a list of at most %" PRId32, field->max);
        break;
    case FS_FIELD_TABLE:
        fs_error_append(error, "a map of %" PRId32 " to %" PRId32 " named rows", field->min,
                        field->max);
        break;
    default:
        fs_error_append(error, "text of %d to %zu bytes", field->required ? 1 : 0,
                        text_bytes_max(field));
    }
}

void fs_field_append_safe_ranges(const fs_field *field, fs_error *text)
{
    for (size_t i = 0; i < FS_SAFE_RANGES_MAX && field->safe[i].max; i++) {
        const fs_safe_range *safe = &field->safe[i];
        fs_error_append(text, " Safe from %" PRId32 " to %" PRId32 "%s%s.", safe->min, safe->max,
                        safe->row ? " in " : "", safe->row ? safe->row : "");
    }
}

bool fs_field_refuse(const fs_field *field, const char *found, fs_error *error)
{
    fs_error_set(error, "expected ");
    fs_field_append_expected(field, error);
    fs_error_append(error, ", got %s", found);
    return false;
}

bool fs_field_set_number(const fs_field *field, void *owner, int64_t number, fs_error *error)
{
    bool fits = false;
    if (field->type == FS_FIELD_INT)
        fits = number >= field->min && number <= field->max;
    else if (field->type == FS_FIELD_BOOL)
        fits = number == 0 || number == 1;
    else if (field->type == FS_FIELD_ENUM)
        fits = number >= 0 && number < choice_count(field);
    if (!fits) {
        fs_field_refuse(field, "", error);
        fs_error_append(error, "%" PRId64, number);
        return false;
    }
    *(int32_t *)fs_field_at(field, owner) = (int32_t)number;
    return true;
}

static bool is_word(fs_text text, const char *lower_case_word)
{
    if (text.size != strlen(lower_case_word))
        return false;
    for (size_t i = 0; i < text.size; i++) {
        char letter = text.bytes[i];
        if ((letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter) != lower_case_word[i])
            return false;
    }
    return true;
}

static bool parse_number(const fs_field *field, fs_text text, int64_t *number)
{
    static const char *const no_and_yes[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    if (field->is_fraction)
        return fs_fraction_read(text, number);
    if (field->type == FS_FIELD_INT)
        return fs_text_to_number(text, number);
    for (size_t i = 0; field->type == FS_FIELD_BOOL && i < FS_COUNT(no_and_yes); i++) {
        *number = (int64_t)(i % 2);
        if (is_word(text, no_and_yes[i]))
            return true;
    }
    for (size_t i = 0; field->type == FS_FIELD_ENUM && field->choices[i]; i++) {
        *number = (int64_t)i;
        if (fs_text_is(text, field->choices[i]))
            return true;
    }
    return false;
}

/* Such as 1.500 or 1,500. */
static bool has_doubtful_mark(fs_text text)
{
    uint64_t digits;
    int64_t whole;
    if (text.size < 5 || text.size > 8)
        return false;
    const char *mark = text.bytes + text.size - 4;
    return (*mark == '.' || *mark == ',') && fs_text_to_bits((fs_text){mark + 1, 3}, &digits) &&
           fs_text_to_number((fs_text){text.bytes, text.size - 4}, &whole);
}

bool fs_field_set_text(const fs_field *field, void *owner, fs_text text, fs_error *error)
{
    if (!fs_field_is_text(field) && !fs_field_holds_text(field)) {
        int64_t number;
        if (parse_number(field, text, &number))
            return fs_field_set_number(field, owner, number, error);
        fs_field_refuse(field, "", error);
        fs_error_append(error, "\"%.*s\"", FS_QUOTE_ARGS(text));
        if (field->type == FS_FIELD_INT && !field->is_fraction && has_doubtful_mark(text))
            fs_error_append(error,
                            ", whose mark may be for thousands or for decimals; leave it out");
        return false;
    }
    if (text.size > text_bytes_max(field) || (field->required && text.size == 0)) {
        fs_field_refuse(field, "", error);
        fs_error_append(error, "%zu", text.size);
        return false;
    }
    if (!fs_text_is_clean(text))
        return fs_fail(error, "expected valid UTF-8 with no control characters");
    if (field->type == FS_FIELD_LABEL)
        *(fs_label *)fs_field_at(field, owner) = fs_label_of(text);
    else if (field->type == FS_FIELD_PHRASE)
        *(fs_phrase *)fs_field_at(field, owner) = fs_phrase_of(text);
    else
        *(fs_text *)fs_field_at(field, owner) = text.size ? text : fs_text_of("");
    return true;
}

const fs_field *fs_layout_find(const fs_layout *layout, fs_text name)
{
    for (size_t i = 0; i < layout->field_count; i++)
        if (fs_text_is(name, layout->fields[i].name))
            return &layout->fields[i];
    return NULL;
}

void fs_layout_append_names(const fs_layout *layout, fs_error *error)
{
    if (layout->field_count == 0)
        fs_error_append(error, "none");
    for (size_t i = 0; i < layout->field_count; i++)
        fs_error_append(error, "%s%s", i ? ", " : "", layout->fields[i].name);
}

void fs_layout_mark_absent(const fs_layout *layout, void *owner)
{
    for (size_t i = 0; i < layout->field_count; i++) {
        const fs_field *field = &layout->fields[i];
        if (fs_field_is_text(field))
            *(fs_text *)fs_field_at(field, owner) = (fs_text){0};
        else
            *(int32_t *)fs_field_at(field, owner) = FS_ABSENT;
    }
}

bool fs_layout_check_given(const fs_layout *layout, const void *owner, fs_error *error)
{
    for (size_t i = 0; i < layout->field_count; i++) {
        const fs_field *field = &layout->fields[i];
        if (field->required && !fs_field_is_given(field, owner)) {
            fs_field_refuse(field, "nothing", error);
            return fs_fail_in(error, "%s: ", field->name);
        }
    }
    return !layout->check || layout->check(owner, error);
}
