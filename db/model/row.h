/* An asset in the shape of a row of `models`. */
#ifndef FS_MODEL_ROW_H
#define FS_MODEL_ROW_H

#include "data/node.h"
#include "model/asset.h"

/* Adds the fields to the map `row`, unsorted. They hold nothing of the asset's. */
void fs_asset_fill_row(const fs_asset *asset, fs_arena *arena, fs_node *row);

#endif
