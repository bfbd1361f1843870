#include "core/claims.h"

#include <inttypes.h>
#include <stdio.h>

json_t *fs_claim_get(const json_t *object, const char *name)
{
    json_t *value = json_object_get(object, name);
    return json_is_null(value) ? NULL : value;
}

bool fs_claim_is_empty(const json_t *value)
{
    return json_is_array(value) ? json_array_size(value) == 0
                                : json_is_object(value) && json_object_size(value) == 0;
}

fs_text fs_claim_text(const json_t *value)
{
    return (fs_text){json_string_value(value), json_string_length(value)};
}

/* False for a fraction, and for a float so large that it may have been rounded. */
static bool read_whole_number(const json_t *value, int64_t *number)
{
    double real = json_real_value(value);
    bool is_exact =
        json_is_real(value) && real > -0x1p53 && real < 0x1p53 && (double)(int64_t)real == real;
    *number = is_exact ? (int64_t)real : json_integer_value(value);
    return is_exact || json_is_integer(value);
}

const char *fs_claim_kind(const json_t *value)
{
    int64_t number;
    if (!value || json_is_null(value))
        return "nothing";
    if (json_is_number(value))
        return read_whole_number(value, &number) ? "a number" : "a fraction or a huge number";
    if (json_is_boolean(value))
        return json_is_true(value) ? "true" : "false";
    return json_is_string(value) ? "text" : json_is_array(value) ? "a list" : "a map";
}

static bool set(const fs_field *field, const json_t *value, void *owner, fs_error *error)
{
    int64_t number;
    if (json_is_string(value))
        return fs_field_set_text(field, owner, fs_claim_text(value), error);
    if (json_is_boolean(value) && field->type == FS_FIELD_BOOL)
        return fs_field_set_number(field, owner, json_is_true(value), error);
    bool is_whole = read_whole_number(value, &number);
    if (is_whole && field->type == FS_FIELD_INT)
        return fs_field_set_number(field, owner, number, error);
    if (!is_whole || field->type != FS_FIELD_LABEL)
        return fs_field_refuse(field, fs_claim_kind(value), error);
    /* Many backends number their players and rooms. */
    char digits[sizeof "-9223372036854775808"];
    snprintf(digits, sizeof digits, "%" PRId64, number);
    return fs_field_set_text(field, owner, fs_text_of(digits), error);
}

bool fs_claim_read(const fs_field *field, const json_t *value, void *owner, fs_error *error)
{
    return (!value && !field->required) || set(field, value, owner, error) ||
           fs_fail_in(error, "%s: ", field->name);
}

json_t *fs_claim_of(const fs_field *field, const void *owner)
{
    if (field->type == FS_FIELD_INT)
        return json_integer(fs_field_number(field, owner));
    if (field->type == FS_FIELD_BOOL)
        return json_boolean(fs_field_number(field, owner));
    fs_text text = fs_field_text(field, owner);
    return json_stringn(text.bytes, text.size);
}
