#include "io/recovering.h"

#include "base/numbers.h"
#include "core/recovery.h"
#include "io/log.h"
#include "store/matches.h"
#include "store/serving.h"

typedef struct recovering {
    fs_crew *crew;
    fs_core *const *cores;
    fs_store *store;
    size_t reopened;
    size_t closed;
    fs_buffer damaged; /* Their numbers, as int64_t. */
} recovering;

/* If a read failed and passed for the end, the match would be continued from the wrong record. */
typedef struct guarded_source {
    fs_match_cursor *cursor;
    bool has_failed;
} guarded_source;

static fs_bytes next_piece(void *context)
{
    static const uint8_t no_record[] = {0};
    guarded_source *self = context;
    fs_match_source source = fs_match_cursor_source(self->cursor);
    fs_bytes piece = source.next(source.context);
    if (piece.size > 0 || self->has_failed || !fs_match_cursor_has_failed(self->cursor))
        return piece;
    self->has_failed = true;
    return (fs_bytes){no_record, sizeof no_record};
}

static bool take_up(void *context, const fs_stored_match *match)
{
    recovering *self = context;
    fs_error why;
    guarded_source source = {.cursor = fs_match_cursor_open(self->store, match)};
    /* Anyone can edit a database. The room gets its name from the records in any case. */
    fs_text room = {match->room.bytes,
                    (size_t)fs_clamp((int64_t)match->room.size, 0, FS_NAME_BYTES_MAX)};
    fs_placement *placement = fs_crew_place(self->crew, room);
    fs_recovery outcome = fs_recovery_take_up(self->cores[placement->core_index],
                                              (fs_match_source){next_piece, &source}, &why);
    fs_crew_release(self->crew, placement);
    bool was_read = fs_match_cursor_close(source.cursor, &why);
    if (outcome == FS_RECOVERY_UNSOUND && was_read)
        fs_buffer_append(&self->damaged, &match->number, sizeof match->number);
    self->closed += outcome == FS_RECOVERY_CLOSED;
    if (outcome == FS_RECOVERY_REOPENED)
        self->reopened++;
    else
        fs_log_warning("the match %.*s was left open, and %s, because %s", FS_TEXT_ARGS(match->id),
                       outcome == FS_RECOVERY_CLOSED ? "is now closed" : "cannot be recovered",
                       why.message);
    return true;
}

size_t fs_recovering_run(fs_crew *crew, fs_core *const *cores, fs_store *store)
{
    recovering self = {.crew = crew, .cores = cores, .store = store};
    fs_error error;
    if (!fs_matches_list_open(store, take_up, &self, &error))
        fs_log_error("cannot recover open matches: %s", error.message);
    /* Only now, because a write fails in a read that began before another process's commit. */
    const int64_t *damaged = (const int64_t *)self.damaged.data;
    for (size_t i = 0; i < self.damaged.size / sizeof *damaged; i++) {
        if (!fs_serving_give_up(store, damaged[i], &error)) {
            fs_log_error("cannot mark matches as damaged: %s", error.message);
            break;
        }
    }
    fs_buffer_free(&self.damaged);
    if (self.reopened > 0)
        fs_log("rooms recovered from the journal: %zu", self.reopened);
    return self.reopened + self.closed;
}
