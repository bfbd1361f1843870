#include "output/pack_schema.h"

#include "rules/rules.h"

static json_t *schema_of_field(const fs_field *field, bool may_be_null, json_t *definitions);

static json_t *schema_of_struct(const fs_layout *layout, json_t *definitions)
{
    json_t *properties = json_object();
    for (size_t i = 0; i < layout->field_count; i++)
        json_object_set_new(properties, layout->fields[i].name,
                            schema_of_field(&layout->fields[i], true, definitions));
    return json_pack("{ss so sb}", "type", "object", "properties", properties,
                     "additionalProperties", false);
}

static json_t *reference_to(const fs_layout *layout, json_t *definitions)
{
    if (!json_object_get(definitions, layout->name)) {
        json_t *schema = schema_of_struct(layout, definitions);
        if (fs_layout_shorthand(layout))
            schema = json_pack("{s[oo]}", "anyOf", schema,
                               schema_of_field(layout->fields, false, definitions));
        json_object_set_new(definitions, layout->name, schema);
    }
    return json_pack("{ss+}", "$ref", "#/$defs/", layout->name);
}

static json_t *or_null(json_t *schema)
{
    return json_pack("{s[o{ss}]}", "anyOf", schema, "type", "null");
}

/* Another file may give the rest of a map, but a list's items are always whole. */
static json_t *schema_of_item(const fs_layout *layout, json_t *definitions)
{
    json_t *schema = reference_to(layout, definitions);
    json_t *required = json_array();
    for (size_t i = 0; i < layout->field_count; i++)
        if (layout->fields[i].required ||
            (fs_field_is_list(&layout->fields[i]) && layout->fields[i].min > 0))
            json_array_append_new(required, json_string(layout->fields[i].name));
    if (json_array_size(required) > 0)
        json_object_set(schema, "required", required);
    json_decref(required);
    return schema;
}

static json_t *schema_of_choice(const fs_field *field)
{
    json_t *choices = json_array();
    for (size_t i = 0; field->choices[i]; i++)
        json_array_append_new(choices, json_string(field->choices[i]));
    return json_pack("{so}", "enum", choices);
}

static json_t *schema_of_value(const fs_field *field, json_t *definitions)
{
    switch (field->type) {
    case FS_FIELD_INT:
        if (field->is_fraction)
            return json_pack("{s[s] si si}", "type", "number", "minimum", 0, "maximum", 1);
        return json_pack("{s[s] si si}", "type", "integer", "minimum", field->min, "maximum",
                         field->max);
    case FS_FIELD_BOOL:
        return json_pack("{s[bbssssii]}", "enum", true, false, "yes", "no", "on", "off", 1, 0);
    case FS_FIELD_ENUM:
        return schema_of_choice(field);
    case FS_FIELD_GROUP:
        return reference_to(field->nested(), definitions);
    case FS_FIELD_LIST:
        return json_pack("{s[s] so si si}", "type", "array", "items",
                         schema_of_item(field->nested(), definitions), "minItems", field->min,
                         "maxItems", field->max);
    case FS_FIELD_TABLE:
        return json_pack("{s[s] s{ss si} so}", "type", "object", "propertyNames", "pattern",
                         "^[^.]+$", "maxLength", FS_NAME_BYTES_MAX, "additionalProperties",
                         or_null(reference_to(field->nested(), definitions)));
    default:
        /* A name such as 12 needs no quotes. */
        return json_pack("{s[ss] si si}", "type", "string", "number", "minLength",
                         (int)field->required, "maxLength",
                         field->max ? field->max : FS_NAME_BYTES_MAX);
    }
}

/* NULL if it has none. */
static json_t *default_of(const fs_field *field)
{
    if (field->required || field->nested)
        return NULL;
    if (field->type == FS_FIELD_INT)
        return json_integer(field->fallback);
    if (field->type == FS_FIELD_BOOL)
        return json_boolean(field->fallback);
    if (field->type == FS_FIELD_ENUM)
        return json_string(field->choices[field->fallback]);
    return json_string(field->fallback_text ? field->fallback_text : "");
}

static json_t *description_of(const fs_field *field)
{
    fs_error text;
    fs_error_set(&text, "%s%s", field->required ? "Required. " : "", field->doc);
    if (field->refers_to)
        fs_error_append(&text, " A name in `%s`.", field->refers_to);
    fs_field_append_safe_ranges(field, &text);
    return json_string(text.message);
}

static json_t *schema_of_field(const fs_field *field, bool may_be_null, json_t *definitions)
{
    json_t *schema = schema_of_value(field, definitions);
    if (may_be_null && json_object_get(schema, "type"))
        json_array_append_new(json_object_get(schema, "type"), json_string("null"));
    else if (may_be_null && json_object_get(schema, "enum"))
        json_array_append_new(json_object_get(schema, "enum"), json_null());
    else if (may_be_null)
        schema = or_null(schema);
    json_object_set_new(schema, "description", description_of(field));
    json_t *fallback = default_of(field);
    if (fallback)
        json_object_set_new(schema, "default", fallback);
    return schema;
}

json_t *fs_pack_schema(void)
{
    json_t *definitions = json_object();
    json_t *schema =
        json_pack("{ss ss ss}", "$schema", "https://json-schema.org/draft/2020-12/schema", "title",
                  "A formshift pack", "description",
                  "Maps merge into the pack that this extends, lists replace, and null removes.");
    json_object_update_new(schema, schema_of_struct(fs_rules_layout(), definitions));
    json_object_set_new(json_object_get(schema, "properties"), "extends",
                        json_pack("{ss si ss}", "type", "string", "minLength", 1, "description",
                                  "A built-in pack's name, or a path from this file."));
    json_object_set_new(schema, "$defs", definitions);
    return schema;
}
