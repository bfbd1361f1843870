#include "embedded.h"

#include <inttypes.h>
#include <stdio.h>

bool fs_embed_describe_world(const fs_revision *revision, fs_text map, int32_t tick_hz,
                             int32_t rules_version, fs_world_def *def, fs_error *error)
{
    static const fs_field rates = {.type = FS_FIELD_INT, .min = 1, .max = FS_TICK_HZ_MAX};
    const fs_rules *rules = &revision->rules;
    *def = fs_world_def_default(rules);
    if (rules_version < 1 || rules_version > FS_RULES_VERSION)
        return fs_fail(error, "rules_version: this library knows 1 to %d, got %" PRId32,
                       FS_RULES_VERSION, rules_version);
    def->rules_version = rules_version;
    if (!fs_field_set_number(&rates, &def->tick_hz, tick_hz, error))
        return fs_fail_in(error, "tick_hz: ");
    if (map.bytes)
        def->map = fs_rules_map(rules, map);
    return def->map || fs_rules_refuse_row(rules, "maps", map, error) || fs_fail_in(error, "map: ");
}

fs_sim *fs_embed_wrap(const fs_revision *revision, fs_world *world)
{
    fs_sim *sim = fs_alloc(sizeof *sim);
    sim->revision = fs_revision_share(revision);
    sim->world = world;
    return sim;
}

void fs_embed_copy_text(const fs_layout *layout, void *value, fs_arena *arena)
{
    for (size_t i = 0; i < layout->field_count; i++) {
        const fs_field *field = &layout->fields[i];
        fs_text *text = fs_field_is_text(field) ? fs_field_at(field, value) : NULL;
        if (text && text->bytes)
            *text = fs_text_copy(arena, *text);
    }
}

void fs_embed_report(const fs_error *error, fs_sim_error *out)
{
    if (out)
        snprintf(out->message, sizeof out->message, "%s", error->message);
}
