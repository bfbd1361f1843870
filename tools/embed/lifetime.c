/* Making and destroying rules and worlds. */
#include <stdlib.h>

#include "embedded.h"
#include "pack/load.h"
#include "pack/settings.h"

struct fs_sim_rules {
    fs_pack pack;
};

static bool load_pack(const char *source, const char *const *settings, fs_pack *pack,
                      fs_error *error)
{
    size_t count = 0;
    while (settings && settings[count])
        count++;
    if (!source)
        return fs_fail(error, "pack: expected a built-in name, a file or a folder, got NULL");
    fs_settings_doubt doubt;
    /* A library has nowhere to warn, so it refuses what looks like a misspelt row. */
    return fs_pack_load(source, pack, error) &&
           fs_pack_apply_settings(pack, settings, count, &doubt, error) &&
           (!doubt.is_misspelling || fs_fail(error, "%s", doubt.words.message));
}

fs_sim_rules *fs_sim_rules_load(const char *pack, const char *const *settings, fs_sim_error *error)
{
    fs_error problem;
    fs_sim_rules *rules = fs_alloc(sizeof *rules);
    if (load_pack(pack, settings, &rules->pack, &problem))
        return rules;
    fs_embed_report(&problem, error);
    fs_sim_rules_destroy(rules);
    return NULL;
}

void fs_sim_rules_destroy(fs_sim_rules *rules)
{
    if (rules)
        fs_revision_destroy(rules->pack.revision);
    free(rules);
}

static bool read_def(const fs_sim_def *given, fs_world_def *world, fs_error *error)
{
    if (!given || given->size < sizeof given->size || given->size > sizeof *given)
        return fs_fail(error, "expected a def from fs_sim_def_default of this release or an "
                              "earlier one");
    fs_sim_def def = fs_sim_def_default();
    memcpy(&def, given, given->size);
    if (!def.rules)
        return fs_fail(error, "rules: expected those of fs_sim_rules_load, got NULL");
    if (!fs_embed_describe_world(def.rules->pack.revision, fs_text_of(def.map), def.tick_hz,
                                 def.rules_version ? def.rules_version : FS_RULES_VERSION, world,
                                 error))
        return false;
    world->seed = def.seed;
    return true;
}

fs_sim *fs_sim_create(const fs_sim_def *def, fs_sim_error *error)
{
    fs_error problem;
    fs_world_def world;
    if (read_def(def, &world, &problem))
        return fs_embed_wrap(fs_revision_of(world.rules), fs_world_create(&world));
    fs_embed_report(&problem, error);
    return NULL;
}

void fs_sim_destroy(fs_sim *sim)
{
    if (!sim)
        return;
    fs_world_destroy(sim->world);
    fs_revision_destroy(sim->revision);
    free(sim->commands);
    fs_arena_free(&sim->command_text);
    free(sim->events);
    fs_arena_free(&sim->event_text);
    free(sim);
}
