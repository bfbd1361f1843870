#include "db/heard.h"

#include <pthread.h>

#include "support/program.h"

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static fs_error codes;

void hear(fs_news_kind kind, const char *code, const char *message)
{
    (void)kind;
    (void)message;
    pthread_mutex_lock(&mutex);
    fs_error_append(&codes, "%s ", code);
    pthread_mutex_unlock(&mutex);
}

const char *heard_codes(void)
{
    static fs_error copy;
    pthread_mutex_lock(&mutex);
    copy = codes;
    pthread_mutex_unlock(&mutex);
    return copy.message;
}

static int times_heard(const char *code)
{
    int count = 0;
    for (const char *at = strstr(heard_codes(), code); at; at = strstr(at + 1, code))
        count++;
    return count;
}

void await_heard(const char *code, int count)
{
    for (int rounds = 0; times_heard(code) < count;)
        keep_waiting(&rounds, code);
}
