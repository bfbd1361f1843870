#include "packs.h"

#include "pack/load.h"
#include "pack/settings.h"
#include "run.h"

enum { ZONE = 2 };

static const char *const names[PACK_COUNT] = {"arena", "wuxia", "zone"};
/* The zone is the arena with these. A room must keep the radius that it began with. */
static const char *const radii[REVISION_COUNT][2] = {
    {"maps.arena.view_radius_mm=3000", "maps.lair.view_radius_mm=4000"},
    {"maps.arena.view_radius_mm=1000", "maps.lair.view_radius_mm=2000"},
    {"maps.arena.view_radius_mm=8000", "maps.lair.view_radius_mm=0"},
};
static const char *const settings[REVISION_COUNT][2] = {
    {"player.hp=100", "player.revive_ms=1000"},
    {"player.hp=40", "energy.regen_per_s=40"},
    {"player.hp=250", "player.body_radius_mm=300"},
};

static fs_pack packs[PACK_COUNT][REVISION_COUNT];
static fs_world *samples[PACK_COUNT];

static void load(size_t number, size_t revision)
{
    fs_pack *pack = &packs[number][revision];
    fs_error error;
    REQUIRE(
        fs_pack_load(names[number == ZONE ? 0 : number], pack, &error) &&
            fs_pack_apply_settings(pack, settings[revision], FS_COUNT(settings[0]), NULL, &error) &&
            (number != ZONE ||
             fs_pack_apply_settings(pack, radii[revision], FS_COUNT(radii[0]), NULL, &error)),
        "%s", error.message);
    pack->name = fs_label_of(fs_text_of(names[number]));
}

void packs_load(void)
{
    for (size_t i = 0; i < PACK_COUNT; i++) {
        for (size_t j = 0; j < REVISION_COUNT; j++)
            load(i, j);
        fs_world_def def = fs_world_def_default(&packs[i][0].revision->rules);
        samples[i] = fs_world_create(&def);
    }
}

void packs_free(void)
{
    for (size_t i = 0; i < PACK_COUNT; i++) {
        fs_world_destroy(samples[i]);
        for (size_t j = 0; j < REVISION_COUNT; j++) {
            REQUIRE(packs[i][j].revision->sharers == 0, "a revision of %s is still held", names[i]);
            fs_revision_destroy(packs[i][j].revision);
        }
    }
}

const fs_pack *packs_at(size_t pack, size_t revision)
{
    return &packs[pack][revision];
}

const fs_world *packs_sample_world(size_t pack)
{
    return samples[pack];
}

const fs_revision *packs_find_revision(void *unused, fs_text hash)
{
    (void)unused;
    for (size_t i = 0; i < PACK_COUNT; i++)
        for (size_t j = 0; j < REVISION_COUNT; j++)
            if (fs_text_is(hash, packs[i][j].revision->hash))
                return packs[i][j].revision;
    return NULL;
}
