#include "model/gltf.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

#include "schema/limits.h"

enum { WARNINGS_MAX = 64 };

json_t *fs_gltf_list(const fs_gltf *gltf, const char *name)
{
    return json_object_get(gltf->root, name);
}

bool fs_gltf_blame(fs_gltf *gltf, const char *list, size_t index)
{
    return fs_fail_in(gltf->error, "%s[%zu]: ", list, index);
}

bool fs_gltf_is_whole(const json_t *value, double max)
{
    double number = json_number_value(value);
    return json_is_number(value) && number >= 0 && number <= max && number == floor(number);
}

bool fs_gltf_size(fs_gltf *gltf, const json_t *object, const char *field, size_t *size)
{
    const json_t *value = json_object_get(object, field);
    if (!value)
        return true;
    if (!fs_gltf_is_whole(value, INT32_MAX))
        return fs_fail(gltf->error, "%s: expected a whole number from 0 to %d", field, INT32_MAX);
    *size = (size_t)json_number_value(value);
    return true;
}

bool fs_gltf_numbers(fs_gltf *gltf, const json_t *object, const char *field, size_t count,
                     double *numbers)
{
    const json_t *list = json_object_get(object, field);
    for (size_t i = 0; list && i < count; i++) {
        if (json_array_size(list) != count || !json_is_number(json_array_get(list, i)))
            return fs_fail(gltf->error, "%s: expected a list of %zu numbers", field, count);
        numbers[i] = json_number_value(json_array_get(list, i));
    }
    return true;
}

bool fs_gltf_index(fs_gltf *gltf, const json_t *value, const char *field, const char *list,
                   size_t *index)
{
    size_t count = json_array_size(fs_gltf_list(gltf, list));
    if (!fs_gltf_is_whole(value, (double)count - 1))
        return fs_fail(gltf->error, "%s: expected an index into `%s`, which has %zu", field, list,
                       count);
    *index = (size_t)json_number_value(value);
    return true;
}

bool fs_gltf_optional_index(fs_gltf *gltf, const json_t *object, const char *field,
                            const char *list, size_t *index)
{
    const json_t *value = json_object_get(object, field);
    return !value || fs_gltf_index(gltf, value, field, list, index);
}

bool fs_gltf_items(fs_gltf *gltf, const json_t *object, const char *field, json_t **items)
{
    *items = json_object_get(object, field);
    return !*items || json_is_array(*items) || fs_fail(gltf->error, "%s: expected a list", field);
}

const char *fs_gltf_name_of(const json_t *object)
{
    const char *name = json_string_value(json_object_get(object, "name"));
    return name ? name : "";
}

bool fs_gltf_is_fit_name(const char *name, size_t bytes_max)
{
    size_t size = strnlen(name, bytes_max + 1);
    return size > 0 && size <= bytes_max && fs_text_is_clean((fs_text){name, size});
}

const char *fs_gltf_keep(fs_gltf *gltf, const char *text)
{
    return fs_string_join(&gltf->asset->arena, text, "", "");
}

bool fs_gltf_to_mm(fs_gltf *gltf, double units, int32_t *mm)
{
    double scaled = units * gltf->options->mm_per_unit;
    if (!isfinite(scaled))
        return fs_fail(gltf->error, "its transforms give a position that is not a finite number");
    if (fabs(scaled) > FS_LENGTH_MAX)
        return fs_fail(gltf->error,
                       "it reaches %.6g mm from the origin, and the limit is %d; if its unit is "
                       "not the metre, set mm_per_unit",
                       fabs(scaled), FS_LENGTH_MAX);
    *mm = (int32_t)lround(scaled);
    return true;
}

void fs_gltf_warn(fs_gltf *gltf, const char *format, ...)
{
    fs_asset *asset = gltf->asset;
    if (asset->warning_count > WARNINGS_MAX)
        return;
    if (!asset->warnings)
        asset->warnings = fs_arena_alloc(&asset->arena, (WARNINGS_MAX + 1) * sizeof(char *));
    char text[512] = "further warnings are left out";
    if (asset->warning_count < WARNINGS_MAX) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(text, sizeof text, format, arguments);
        va_end(arguments);
    }
    fs_string_make_clean(text);
    asset->warnings[asset->warning_count++] = fs_gltf_keep(gltf, text);
}
