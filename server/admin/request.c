#include "admin/request.h"

static bool read_value(const fs_field *field, const json_t *value, void *arguments, fs_error *error)
{
    static const char *const kinds[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list",   [JSON_STRING] = "text",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a decimal", [JSON_TRUE] = "true",
        [JSON_FALSE] = "false"};
    if (json_is_null(value))
        return true;
    if (json_is_string(value) && fs_field_holds_text(field))
        return fs_field_set_text(field, arguments, fs_text_of(json_string_value(value)), error);
    if (json_is_integer(value) && field->type == FS_FIELD_INT)
        return fs_field_set_number(field, arguments, json_integer_value(value), error);
    return fs_field_refuse(field, kinds[json_typeof(value)], error);
}

static bool read_object(json_t *object, const fs_layout *layout, void *arguments, fs_error *error)
{
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        fs_text key = fs_text_of(json_object_iter_key(at));
        const fs_field *field = fs_layout_find(layout, key);
        if (!field) {
            fs_error_set(error, "unknown key \"%.*s\"; expected ", FS_QUOTE_ARGS(key));
            fs_layout_append_names(layout, error);
            return false;
        }
        if (!read_value(field, json_object_iter_value(at), arguments, error))
            return fs_fail_in(error, "%s: ", field->name);
    }
    return true;
}

static bool read_body(fs_bytes body, const fs_layout *layout, void *arguments, fs_error *error)
{
    fs_layout_mark_absent(layout, arguments);
    json_error_t problem;
    json_t *object = body.size == 0 ? json_object()
                                    : json_loadb((const char *)body.data, body.size,
                                                 JSON_REJECT_DUPLICATES, &problem);
    if (!object)
        return fs_fail(error, "expected a JSON object: %s", problem.text);
    bool ok = json_is_object(object) ? read_object(object, layout, arguments, error)
                                     : fs_fail(error, "expected a JSON object, got a list");
    json_decref(object);
    return ok && fs_layout_check_given(layout, arguments, error);
}

bool fs_admin_take_arguments(const fs_admin_request *request, const fs_layout *layout,
                             void *arguments)
{
    fs_error error;
    if (read_body(request->body, layout, arguments, &error))
        return true;
    fs_exchange_refuse(request->exchange, FS_HTTP_BAD_REQUEST, "bad_request", "%s", error.message);
    return false;
}
