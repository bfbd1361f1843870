/* What the store's threads have to tell an operator. */
#ifndef FS_STORE_NEWS_H
#define FS_STORE_NEWS_H

typedef enum fs_news_kind { FS_NEWS_GOOD, FS_NEWS_DOUBTFUL, FS_NEWS_BAD } fs_news_kind;

/* `code` names the event, for programs. It may be called from any thread, and must not wait. */
typedef void fs_news_sink(fs_news_kind kind, const char *code, const char *message);

#endif
