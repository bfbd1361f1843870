#include "admin/matches.h"

#include <stdlib.h>

#include "admin/match_reading.h"
#include "io/log.h"

typedef struct fetch {
    uv_work_t work;
    fs_match_fetches *all;
    fs_exchange *exchange;
    bool wants_file;
    fs_match_reading reading;
} fetch;

static void close_reading(uv_work_t *work)
{
    fs_match_reading_close(&((fetch *)work->data)->reading);
}

static void on_closed(uv_work_t *work, int status)
{
    (void)status;
    fetch *self = work->data;
    const char *id = self->reading.id.text;
    if (self->reading.has_failed)
        fs_log_with(FS_LOG_WARNING, (fs_log_fields){.match = id},
                    "admin: cannot read the match %s: %s", id, self->reading.error.message);
    self->all->count--;
    free(self);
}

static void finish(fetch *self)
{
    uv_queue_work(self->all->loop, &self->work, close_reading, on_closed);
}

static void finish_file(fetch *self)
{
    fs_exchange_let_go(self->exchange);
    finish(self);
}

static void read_piece(uv_work_t *work)
{
    fs_match_reading_next(&((fetch *)work->data)->reading);
}

static void on_piece(uv_work_t *work, int status)
{
    (void)status;
    fetch *self = work->data;
    if (self->reading.piece.size > 0)
        fs_exchange_send_piece(self->exchange, fs_buffer_bytes(&self->reading.piece));
    else
        finish_file(self);
}

static void on_sent(void *context, bool wants_more)
{
    fetch *self = context;
    if (wants_more)
        uv_queue_work(self->all->loop, &self->work, read_piece, on_piece);
    else
        finish_file(self);
}

static void refuse_unknown(fs_exchange *exchange, fs_text id)
{
    fs_exchange_refuse(exchange, FS_HTTP_NOT_FOUND, "no_such_match",
                       "the database has no match \"%.*s\"", FS_QUOTE_ARGS(id));
}

static void open_reading(uv_work_t *work)
{
    fs_match_reading_open(&((fetch *)work->data)->reading);
}

static void on_opened(uv_work_t *work, int status)
{
    (void)status;
    fetch *self = work->data;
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
    uv_queue_work(all->loop, &self->work, open_reading, on_opened);
}

void fs_match_fetch_summary(fs_match_fetches *fetches, fs_exchange *exchange, fs_text id)
{
    start(fetches, exchange, id, false);
}

void fs_match_fetch_file(fs_match_fetches *fetches, fs_exchange *exchange, fs_text id)
{
    start(fetches, exchange, id, true);
}
