#include "admin/json.h"

#include "base/error.h"

json_t *fs_admin_text(fs_text text)
{
    if (!text.bytes)
        return json_null();
    json_t *string = json_stringn(text.bytes, text.size);
    if (string)
        return string;
    fs_error cleaned;
    fs_error_set(&cleaned, "%.*s", FS_TEXT_ARGS(text));
    return json_string(cleaned.message);
}
