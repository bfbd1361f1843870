/* The news that the store's threads have told. */
#ifndef FS_DB_HEARD_H
#define FS_DB_HEARD_H

#include "store/news.h"

void hear(fs_news_kind kind, const char *code, const char *message);
/* Each code so far, with a space after it. It lasts until the next call. */
const char *heard_codes(void);
/* Waits until the code has come `count` times in all. */
void await_heard(const char *code, int count);

#endif
