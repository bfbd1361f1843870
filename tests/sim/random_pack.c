#include "random_pack.h"

#include "pack/yaml_reader.h"
#include "random_commands.h"
#include "random_map.h"
#include "random_model.h"
#include "support/test.h"

typedef struct writer {
    pack_recipe recipe;
    uint64_t random;
    uint64_t looks;
    fs_buffer yaml;
} writer;

static void write_fields(writer *out, const fs_layout *layout);

static bool is_named(const fs_field *field, const char *name)
{
    return strcmp(field->name, name) == 0;
}

/* Lengths suit the map, and amounts the hp. The first entry that is part of a name applies. */
static int32_t lively_number(writer *out, const fs_field *field)
{
    static const struct {
        const char *part;
        int32_t low, high;
    } ranges[] = {{"speed_mm_per_s", 1000, 30000},
                  {"body_radius", 1, 500},
                  {"knockback", -3000, 3000},
                  {"_mm", 0, 9000},
                  {"chance", 50, 100},
                  {"_percent", -120, 150},
                  {"angle", 1, FS_ANGLE_FULL},
                  {"shape", 0, 0x83},
                  {"transform", 0, 0x83},
                  {"attack_speed", 25, 100},
                  {"hp", 50, 300},
                  {"regen", 0, 500},
                  {"max_", 1, 5},
                  {"max", 1, 200},
                  {"cost", 0, 10},
                  {"team", 0, 2},
                  {"level", 0, 3},
                  {"", -20, 40}};
    int32_t number;
    if (strstr(field->name, "_ms") && !strstr(field->name, "_mm")) {
        int32_t ticks = is_named(field, "duration_ms") || is_named(field, "max_ms") ? 40 : 8;
        number = random_between(&out->random, 0, ticks * 1000 / out->recipe.tick_hz);
        number *= !one_in(&out->random, 6);
    } else {
        size_t i = 0;
        while (!strstr(field->name, ranges[i].part))
            i++;
        int32_t low = ranges[i].low > field->min ? ranges[i].low : field->min;
        number = random_between(&out->random, low, ranges[i].high > low ? ranges[i].high : low);
    }
    return number < field->min ? field->min : number > field->max ? field->max : number;
}

static void write_number(writer *out, const fs_field *field, bool must_count)
{
    int32_t number;
    if (is_named(field, "scale_percent") || is_named(field, "shape_mask") ||
        is_named(field, "on_weapon") || is_named(field, "blend_ms") ||
        is_named(field, "hides_weapon") || is_named(field, "no_fx") ||
        strstr(field->name, "delay_ms"))
        number = random_number(&out->looks, field);
    else if (field->type != FS_FIELD_INT ||
             fs_random_below(&out->random, 100) < out->recipe.wild_percent)
        number = random_number(&out->random, field);
    else
        number = lively_number(out, field);
    if (must_count && number == field->fallback)
        number++;
    if (field->type == FS_FIELD_ENUM)
        fs_buffer_print(&out->yaml, "%s", field->choices[number]);
    else
        fs_buffer_print(&out->yaml, "%d", number);
}

/* There are few texts, so that statuses share their GFX. One is as long as the field allows. */
static void write_text(writer *out, const fs_layout *layout, const fs_field *field)
{
    /* These pick the clip, whose length may be the skill's. */
    bool names_clips = is_named(field, "prefix") || is_named(field, "suffix");
    /* An attack finishes when these end, so gameplay does depend on whether there is one. */
    bool is_awaited =
        layout == fs_skill_gfx_layout() && (is_named(field, "hit") || is_named(field, "ground"));
    uint64_t *random = names_clips ? &out->random : &out->looks;
    if (!field->required && one_in(is_awaited ? &out->random : random, 4))
        fs_buffer_print(&out->yaml, "''");
    else if (!names_clips && one_in(random, 4))
        fs_buffer_print(&out->yaml, "a%0*d", (field->max ? field->max : FS_NAME_BYTES_MAX) - 1, 0);
    else
        fs_buffer_print(&out->yaml, "%s", one_in(random, 2) ? "火" : "sounds0");
}

static void write_table(writer *out, const fs_field *table)
{
    static const char *const clips[] = {"火_空手", "火_空手_吟唱_", "火_空手_施放起_",
                                        "火_火_施放落_", "wounded"};
    _Static_assert(FS_COUNT(clips) == RANDOM_ROWS, "one name for each row");
    fs_buffer_print(&out->yaml, "{");
    for (int row = 0; row < RANDOM_ROWS; row++) {
        if (is_named(table, "stances"))
            fs_buffer_print(&out->yaml, "%s",
                            fs_stance_kind_names[1 + (out->recipe.seed + row) % 7]);
        else if (is_named(table, "clips"))
            fs_buffer_print(&out->yaml, "%s", clips[row]);
        else
            fs_buffer_print(&out->yaml, "%s%d", table->name, row);
        fs_buffer_print(&out->yaml, ": {");
        if (is_named(table, "models")) {
            fs_buffer_print(&out->yaml, "dummy_id: %d, ", row - 1);
            random_model_write(&out->random, &out->looks, out->recipe.tick_hz, &out->yaml);
        } else {
            write_fields(out, table->nested());
        }
        fs_buffer_print(&out->yaml, "},\n");
    }
    fs_buffer_print(&out->yaml, "}");
}

static void write_list(writer *out, const fs_field *list)
{
    uint32_t count = fs_random_below(&out->random, 4);
    if (is_named(list, "tags")) /* With more, nobody could ever act. */
        count = one_in(&out->random, 2);
    else if (is_named(list, "sections") && one_in(&out->random, 8))
        count = FS_SECTIONS_MAX;
    fs_buffer_print(&out->yaml, "[");
    for (uint32_t i = 0; i < count; i++) {
        fs_buffer_print(&out->yaml, "{");
        write_fields(out, list->nested());
        fs_buffer_print(&out->yaml, "},\n");
    }
    fs_buffer_print(&out->yaml, "]");
}

static bool is_written(writer *out, const fs_layout *layout, const fs_field *field)
{
    if (layout == fs_timeline_rules_layout() && fs_field_is_text(field))
        return false;
    if (field->required || field->fallback_text || field->type == FS_FIELD_TABLE)
        return true;
    if (layout == fs_effect_layout())
        return is_named(field, "move_ms") || one_in(&out->random, 4);
    if (is_named(field, "type"))
        return one_in(&out->random, 5);
    if (is_named(field, "locked") || is_named(field, "area") || is_named(field, "shield") ||
        is_named(field, "revives"))
        return one_in(&out->random, 3);
    /* A fallback is seconds long, which at a high tick rate is the whole match. */
    return field->nested || field->fallback >= 100 || !one_in(&out->random, 5);
}

static void write_fields(writer *out, const fs_layout *layout)
{
    static const char *const deeds[] = {"damage",       "damage",       "damage_percent", "heal",
                                        "apply_status", "apply_status", "remove_status",  "energy",
                                        "knockback_mm", "dash_mm",      "transform"};
    /* An effect must do something. */
    const char *deed =
        layout == fs_effect_layout() ? deeds[fs_random_below(&out->random, FS_COUNT(deeds))] : "";
    for (size_t i = 0; i < layout->field_count; i++) {
        const fs_field *field = &layout->fields[i];
        if (!is_named(field, deed) && !is_written(out, layout, field))
            continue;
        fs_buffer_print(&out->yaml, "%s: ", field->name);
        if (is_named(field, "maps")) {
            random_maps_write(&out->random, &out->yaml);
        } else if (is_named(field, "weapon_sounds")) {
            /* Even their number is looks, or a draw from gameplay's generator would not show. */
            uint64_t gameplay = out->random;
            out->random = fs_random_next(&out->looks);
            write_table(out, field);
            out->random = gameplay;
        } else if (field->type == FS_FIELD_TABLE) {
            write_table(out, field);
        } else if (field->type == FS_FIELD_LIST) {
            write_list(out, field);
        } else if (field->type == FS_FIELD_GROUP) {
            fs_buffer_print(&out->yaml, "{");
            write_fields(out, field->nested());
            fs_buffer_print(&out->yaml, "}");
        } else if (field->refers_to) {
            uint32_t rows = is_named(field, "default_map") ? 1 : RANDOM_ROWS;
            fs_buffer_print(&out->yaml, "%s%u", field->refers_to,
                            fs_random_below(&out->random, rows));
        } else if (fs_field_is_text(field)) {
            write_text(out, layout, field);
        } else {
            write_number(out, field, is_named(field, deed));
        }
        fs_buffer_print(&out->yaml, ", ");
    }
}

fs_revision *random_pack(pack_recipe recipe)
{
    writer out = {
        .recipe = recipe, .random = fs_mix(~recipe.seed), .looks = fs_mix(recipe.looks_seed)};
    fs_buffer_print(&out.yaml, "{");
    write_fields(&out, fs_rules_layout());
    fs_buffer_print(&out.yaml, "}");

    fs_arena arena = {0};
    fs_node document;
    fs_error error;
    fs_revision *revision = NULL;
    if (fs_yaml_read(fs_buffer_bytes(&out.yaml), "random", &arena, &document, &error))
        revision = fs_revision_from_document(&document, &error);
    if (!revision)
        ck_abort_msg("seed %llu: %s", (unsigned long long)recipe.seed, error.message);
    fs_arena_free(&arena);
    fs_buffer_free(&out.yaml);
    return revision;
}
