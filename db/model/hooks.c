#include "model/hooks.h"

#include <string.h>
#include <strings.h>

#include "model/nodes.h"

static bool is_named_as_hook(const char *name)
{
    return strncasecmp(name + (name[0] == '_'), "hh_", 3) == 0;
}

static bool read_point(fs_gltf *gltf, const fs_gltf_node *node, const char *name,
                       fs_asset_point *point)
{
    point->name = fs_gltf_keep(gltf, name);
    return fs_gltf_to_mm(gltf, node->world.rows[1][3], &point->height_mm) ||
           fs_gltf_blame(gltf, "nodes", (size_t)(node - gltf->nodes));
}

static bool read_hook(fs_gltf *gltf, const fs_gltf_node *node)
{
    fs_asset *asset = gltf->asset;
    const char *name = fs_gltf_name_of(node->json);
    bool is_head = !gltf->followed && name[0] && strcmp(name, gltf->options->head_hook) == 0;
    if (!is_head && !is_named_as_hook(name))
        return true;
    if (!fs_gltf_is_fit_name(name, FS_NAME_BYTES_MAX)) {
        fs_gltf_warn(gltf,
                     "hook \"%.80s\" is skipped: its name is too long or holds a control "
                     "character",
                     name);
        return true;
    }
    fs_asset_point *hook = &asset->hooks[asset->hook_count++];
    if (!read_point(gltf, node, name, hook))
        return false;
    if (is_head) {
        gltf->followed = node;
        asset->head_hook = *hook;
    }
    return true;
}

static bool read_top_bone(fs_gltf *gltf)
{
    const fs_gltf_node *top = NULL;
    for (const fs_gltf_node *node = gltf->nodes; node < gltf->nodes + gltf->node_count; node++)
        if (node->is_bone && (!top || node->world.rows[1][3] > top->world.rows[1][3]))
            top = node;
    if (!top)
        return true;
    if (!gltf->followed)
        gltf->followed = top;
    /* To rules, a top bone with no name is no top bone. */
    const char *name = fs_gltf_name_of(top->json);
    char made_up[32];
    snprintf(made_up, sizeof made_up, "node_%zu", (size_t)(top - gltf->nodes));
    return read_point(gltf, top, fs_gltf_is_fit_name(name, FS_PATH_BYTES_MAX) ? name : made_up,
                      &gltf->asset->top_bone);
}

bool fs_gltf_read_hooks(fs_gltf *gltf)
{
    fs_asset *asset = gltf->asset;
    asset->hooks = fs_arena_alloc(&asset->arena, gltf->node_count * sizeof *asset->hooks);
    for (size_t i = 0; i < gltf->node_count; i++)
        if (gltf->nodes[i].is_shown && !read_hook(gltf, &gltf->nodes[i]))
            return false;
    const char *head = gltf->options->head_hook;
    if (!gltf->followed && head[0] && strcmp(head, FS_ASSET_HEAD_HOOK) != 0)
        fs_gltf_warn(gltf, "no node is called \"%.80s\", so it has no head hook", head);
    return read_top_bone(gltf);
}
