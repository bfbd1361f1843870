#include "admin/health.h"

#include "admin/json.h"
#include "core/clock.h"
#include "websocket/http.h"

static json_t *describe(const char *status, const char *cause, const fs_error *explanation)
{
    return json_pack("{s:s, s:s, s:o}", "status", status, "cause", cause, "message",
                     fs_admin_text(fs_text_of(explanation->message)));
}

/* NULL if the disk keeps up. */
static const char *find_disk_trouble(const fs_journal_status *journal, fs_error *explanation)
{
    const char *cause = journal->is_failing    ? "disk_failing"
                        : journal->is_stalled  ? "disk_stalled"
                        : journal->is_dropping ? "disk_slow"
                                               : NULL;
    if (journal->is_failing)
        fs_error_set(explanation, "cannot write the journal: %s", journal->failure.message);
    else
        fs_error_set(explanation, "the journal has waited %.1f s for the disk",
                     (double)journal->lag_ns / FS_NS_PER_S);
    if (journal->is_dropping)
        fs_error_append(explanation, "; its queue is full, so records are being dropped");
    return cause;
}

int fs_health_of(const fs_server_status *status, json_t **body)
{
    static const char *const stage_names[] = {[FS_SERVER_STARTING] = "starting",
                                              [FS_SERVER_RUNNING] = "ok",
                                              [FS_SERVER_STOPPING] = "stopping"};
    fs_error explanation;
    if (status->stage == FS_SERVER_RUNNING && !fs_status_is_ticking(status)) {
        fs_error_set(&explanation, "no tick has run for %.1f s",
                     (double)status->silent_ns / FS_NS_PER_S);
        *body = describe("failing", "stuck", &explanation);
        return FS_HTTP_UNAVAILABLE;
    }
    /* A server that is stopping has given its journal up. */
    const char *cause = status->stage == FS_SERVER_RUNNING
                            ? find_disk_trouble(&status->journal, &explanation)
                            : NULL;
    *body = cause ? describe("degraded", cause, &explanation)
                  : json_pack("{s:s}", "status", stage_names[status->stage]);
    return FS_HTTP_OK;
}

int fs_readiness_of(const fs_server_status *status, json_t **body)
{
    const char *cause = fs_status_why_unready(status);
    *body = json_pack("{s:s, s:s*}", "status", cause ? "not_ready" : "ready", "cause", cause);
    return cause ? FS_HTTP_UNAVAILABLE : FS_HTTP_OK;
}
