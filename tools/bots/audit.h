/* Checks the events that bots received against those that the recorded matches give for them. */
#ifndef FS_BOTS_AUDIT_H
#define FS_BOTS_AUDIT_H

#include "bots/bot.h"

typedef struct fs_audit fs_audit;

/* NULL if the database cannot be read. */
fs_audit *fs_audit_open(const char *database, int32_t clients, fs_error *error);
void fs_audit_close(fs_audit *audit);
/* One for each bot to fill in. */
fs_receipt *fs_audit_receipts(fs_audit *audit);

/* Whether a bot has joined a zone. Those cannot be checked, so the next two then fail. */
bool fs_audit_is_of_zone(const fs_audit *audit);
/* Call it now and then while they play. False once it is plain that the server records its matches
 * somewhere else. */
bool fs_audit_check_database(fs_audit *audit, fs_error *error);

/* For when they have left. It waits a while for their last ticks to be committed, and adds what it
 * finds to the report. False if the database cannot be read, or lacks a match. */
bool fs_audit_finish(fs_audit *audit, fs_bots_report *report, fs_error *error);

#endif
