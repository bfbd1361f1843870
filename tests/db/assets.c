#include "db/assets.h"

#include <limits.h>

const fs_asset *try_asset(const char *path, fs_error *error)
{
    static fs_asset asset;
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s", (int)(strrchr(path, '/') - path), path);
    fs_asset_options options = {.folder = folder, .head_hook = "HH_Head", .mm_per_unit = 1000};
    fs_asset_free(&asset);
    return fs_asset_read(path, &options, &asset, error) ? &asset : NULL;
}

const fs_asset *asset_at(const char *path)
{
    fs_error error;
    const fs_asset *asset = try_asset(path, &error);
    ck_assert_msg(asset, "%s", error.message);
    return asset;
}

const fs_asset *asset_of(small_model *model)
{
    return asset_at(model_write_glb(model, "model.glb"));
}

const char *asset_refusal(const char *path)
{
    static fs_error error;
    ck_assert_msg(!try_asset(path, &error), "%s was accepted", path);
    assert_contains(error.message, path);
    return error.message;
}
