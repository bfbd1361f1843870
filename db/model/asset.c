#include "model/asset.h"

#include "model/accessors.h"
#include "model/bounds.h"
#include "model/clips.h"
#include "model/container.h"
#include "model/extras.h"
#include "model/heights.h"
#include "model/hooks.h"
#include "model/nodes.h"

bool fs_asset_read(const char *path, const fs_asset_options *options, fs_asset *asset,
                   fs_error *error)
{
    *asset = (fs_asset){0};
    fs_gltf gltf = {.path = path, .options = options, .asset = asset, .error = error};
    bool ok = fs_gltf_open(&gltf) && fs_gltf_read_accessors(&gltf) && fs_gltf_read_nodes(&gltf) &&
              fs_gltf_read_bounds(&gltf) && fs_gltf_read_hooks(&gltf) &&
              fs_gltf_read_clips(&gltf) && fs_gltf_bake_heights(&gltf) &&
              fs_gltf_read_extras(&gltf);
    json_decref(gltf.root);
    fs_arena_free(&gltf.scratch);
    return ok || fs_fail_in(error, "%s: ", path);
}

void fs_asset_free(fs_asset *asset)
{
    fs_arena_free(&asset->arena);
    *asset = (fs_asset){0};
}
