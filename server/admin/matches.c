#include "admin/matches.h"

#include <stdlib.h>

#include "admin/match_reading.h"
#include "io/log.h"

/* The pool has four threads. A stalled disk must leave some for the requests about rooms. */
enum { WORKING_MAX = 2 };

typedef struct fs_match_fetch {
    uv_work_t work;
    void (*step)(fs_match_reading *reading);
    void (*then)(struct fs_match_fetch *self);
    struct fs_match_fetch *next;
    fs_match_fetches *all;
    fs_exchange *exchange;
    bool wants_file;
    fs_match_reading reading;
} fetch;

static void run_step(uv_work_t *work)
{
    fetch *self = work->data;
    self->step(&self->reading);
}

static void after_step(uv_work_t *work, int status);

static void start_waiting_step(fs_match_fetches *all)
{
    fetch *first = all->waiting;
    if (!first || all->working_count == WORKING_MAX)
        return;
    all->waiting = first->next;
    all->working_count++;
    uv_queue_work(all->loop, &first->work, run_step, after_step);
}

static void after_step(uv_work_t *work, int status)
{
    (void)status;
    fetch *self = work->data;
    self->all->working_count--;
    start_waiting_step(self->all);
    self->then(self);
}

static void take_turn(fetch *self, void (*step)(fs_match_reading *), void (*then)(fetch *))
{
    self->step = step;
    self->then = then;
    self->next = NULL;
    fetch **link = &self->all->waiting;
    while (*link)
        link = &(*link)->next;
    *link = self;
    start_waiting_step(self->all);
}

static void on_closed(fetch *self)
{
    const char *id = self->reading.id.text;
    if (self->reading.has_failed)
        fs_log_with(FS_LOG_WARNING, (fs_log_fields){.match = id},
                    "admin: cannot read the match %s: %s", id, self->reading.error.message);
    self->all->count--;
    free(self);
}

static void finish(fetch *self)
{
    take_turn(self, fs_match_reading_close, on_closed);
}

static void finish_file(fetch *self)
{
    fs_exchange_let_go(self->exchange);
    finish(self);
}

static void on_piece(fetch *self)
{
    if (self->reading.piece.size > 0)
        fs_exchange_send_piece(self->exchange, fs_buffer_bytes(&self->reading.piece));
    else
        finish_file(self);
}

static void on_sent(void *context, bool wants_more)
{
    fetch *self = context;
    if (wants_more)
        take_turn(self, fs_match_reading_next, on_piece);
    else
        finish_file(self);
}

static void refuse_unknown(fs_exchange *exchange, fs_text id)
{
    fs_exchange_refuse(exchange, FS_HTTP_NOT_FOUND, "unknown_match",
                       "the database has no match \"%.*s\"", FS_QUOTE_ARGS(id));
}

static void on_opened(fetch *self)
{
    const fs_match_reading *reading = &self->reading;
    if (reading->has_failed) {
        fs_exchange_refuse(self->exchange, FS_HTTP_SERVER_ERROR, "database_failed", "%s",
                           reading->error.message);
    } else if (!reading->summary) {
        refuse_unknown(self->exchange, fs_text_of(reading->id.text));
    } else if (self->wants_file) {
        fs_exchange_begin_pieces(self->exchange, "application/octet-stream", reading->file_bytes,
                                 on_sent, self);
        return;
    } else {
        fs_exchange_answer_json(self->exchange, FS_HTTP_OK, json_deep_copy(reading->summary));
    }
    finish(self);
}

static void start(fs_match_fetches *all, fs_exchange *exchange, fs_text id, bool wants_file)
{
    if (id.size != FS_MATCH_ID_CHARS || !fs_text_is_clean(id)) {
        refuse_unknown(exchange, id);
        return;
    }
    if (all->count == FS_MATCH_FETCHES_MAX) {
        fs_exchange_add_header(exchange, "Retry-After", "1");
        fs_exchange_refuse(exchange, FS_HTTP_UNAVAILABLE, "busy",
                           "%d matches are being read already", FS_MATCH_FETCHES_MAX);
        return;
    }
    fetch *self = fs_alloc(sizeof *self);
    *self = (fetch){.work.data = self,
                    .all = all,
                    .exchange = exchange,
                    .wants_file = wants_file,
                    .reading = {.database = all->database, .id = fs_label_of(id)}};
    all->count++;
    take_turn(self, fs_match_reading_open, on_opened);
}

void fs_match_fetch_summary(fs_match_fetches *fetches, fs_exchange *exchange, fs_text id)
{
    start(fetches, exchange, id, false);
}

void fs_match_fetch_file(fs_match_fetches *fetches, fs_exchange *exchange, fs_text id)
{
    start(fetches, exchange, id, true);
}
