/* Rules in plain tables that any SQLite browser can read. Call these inside a transaction. */
#ifndef FS_STORE_RULE_TABLES_H
#define FS_STORE_RULE_TABLES_H

#include "data/node.h"
#include "rules/rules.h"
#include "store/store.h"

/* Adds whatever tables and columns the database lacks. */
bool fs_rule_tables_create(fs_store *store, fs_error *error);

/* Replaces the rows of a revision. */
bool fs_rule_tables_write(fs_store *store, int64_t revision, const fs_rules *rules,
                          fs_error *error);

/* Gives the rows unchecked, as a document shaped like a pack. NULL counts as left out. */
bool fs_rule_tables_read(fs_store *store, int64_t revision, fs_arena *arena, fs_node *document,
                         fs_error *error);

#endif
