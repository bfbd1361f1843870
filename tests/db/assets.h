/* Reads models for the tests of this folder. What these return lasts until the next call. */
#ifndef FS_DB_ASSETS_H
#define FS_DB_ASSETS_H

#include "model/asset.h"
#include "support/scratch.h"
#include "support/small_model.h"

/* NULL if it is refused. No buffer may come from outside the file's folder. */
const fs_asset *try_asset(const char *path, fs_error *error);
const fs_asset *asset_at(const char *path);
const fs_asset *asset_of(small_model *model);
const char *asset_refusal(const char *path);

#endif
