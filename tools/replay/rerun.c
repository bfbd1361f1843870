#include "replay/rerun.h"

#include <inttypes.h>
#include <stdlib.h>

#include "pack/settings.h"

/* The rules to use in place of these. The caller destroys them. NULL on an error. */
static fs_revision *other_revision(const fs_rerun *self, const fs_rules *recorded, fs_text map,
                                   fs_settings_doubt *doubt, fs_error *error)
{
    const fs_other_rules *other = &self->rules;
    fs_pack pack = {.revision = fs_revision_share(other->replacement ? other->replacement
                                                                     : fs_revision_of(recorded))};
    if ((other->replacement ||
         fs_pack_apply_settings(&pack, other->settings, other->setting_count, doubt, error)) &&
        (fs_rules_map(&pack.revision->rules, map) ||
         fs_rules_refuse_row(&pack.revision->rules, "maps", map, error) ||
         fs_fail_in(error, "the other rules lack its map: ")))
        return pack.revision;
    fs_revision_destroy(pack.revision);
    return NULL;
}

bool fs_rerun_begin(fs_rerun *rerun, const fs_world *recorded, fs_other_rules rules,
                    fs_error *error)
{
    *rerun = (fs_rerun){.rules = rules};
    fs_world_def def = recorded->def;
    fs_revision *revision =
        other_revision(rerun, def.rules, def.map->row.name, &rerun->doubt, error);
    if (!revision)
        return false;
    fs_shelf_open(&rerun->shelf, revision, &def);
    fs_revision_destroy(revision);
    def.map = fs_rules_map(def.rules, def.map->row.name);
    rerun->world = fs_world_create(&def);
    return true;
}

void fs_rerun_free(fs_rerun *rerun)
{
    fs_world_destroy(rerun->world);
    fs_shelf_free(&rerun->shelf);
    fs_counterparts_free(&rerun->counterparts);
    free(rerun->commands);
}

static bool redirect_reload(fs_rerun *self, const fs_world *recorded, fs_reload_command *reload,
                            fs_error *error)
{
    fs_text map = recorded->def.map->row.name;
    const fs_rules *rules = fs_world_rules_named(recorded, reload->revision);
    if (!rules || !fs_rules_map(rules, map))
        return true; /* Both worlds refuse it. */
    fs_revision *revision = other_revision(self, rules, map, &(fs_settings_doubt){0}, error);
    if (!revision)
        return fs_fail_in(error, "the reload at tick %" PRId32 ": ", self->world->counters.tick);
    fs_shelf_add(&self->shelf, revision);
    /* The shelf may keep an earlier copy instead, and the text must outlive this one. */
    reload->revision = fs_world_rules_named(self->world, fs_text_of(revision->hash))->row.name;
    fs_revision_destroy(revision);
    return true;
}

bool fs_rerun_step(fs_rerun *rerun, const fs_world *recorded, const fs_replay_tick *tick,
                   fs_events *events, fs_error *error)
{
    rerun->commands =
        fs_grow(rerun->commands, &rerun->command_capacity, tick->command_count, sizeof(fs_command));
    size_t count =
        fs_counterparts_translate(&rerun->counterparts, tick, rerun->world, rerun->commands);
    size_t kept = 0;
    bool has_reloaded = false;
    for (size_t i = 0; i < count; i++) {
        fs_command command = rerun->commands[i];
        if (command.kind == FS_COMMAND_RELOAD && !command.by_player) {
            if (rerun->rules.replacement)
                continue;
            if (!has_reloaded)
                fs_shelf_clear_unused(&rerun->shelf, rerun->world);
            has_reloaded = true;
            if (!redirect_reload(rerun, recorded, &command.as.reload, error))
                return false;
        }
        rerun->commands[kept++] = command;
    }
    *events = fs_world_step(rerun->world, rerun->commands, kept);
    fs_counterparts_settle(&rerun->counterparts, tick, rerun->world, *events);
    return true;
}
