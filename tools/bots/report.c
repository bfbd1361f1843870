#include "bots/report.h"

#include <inttypes.h>
#include <string.h>

#include "output/json.h"

enum { TOLERATED_SEND_LAG_MS = 10 };

void fs_tally_add(fs_tally *tally, const char *name, uint64_t count)
{
    if (count == 0)
        return;
    size_t at = 0;
    while (at < tally->size && at < FS_TALLY_NAMES_MAX - 1 &&
           strcmp(tally->names[at].text, name) != 0)
        at++;
    if (at == tally->size) {
        bool is_other = at == FS_TALLY_NAMES_MAX - 1 || strlen(name) > FS_NAME_BYTES_MAX;
        tally->names[tally->size++] = fs_label_of(fs_text_of(is_other ? "other" : name));
    }
    tally->counts[at] += count;
    tally->total += count;
}

bool fs_bots_fell_behind(const fs_bots_report *report)
{
    return fs_histogram_ms(&report->send_lag, 99) > (double)TOLERATED_SEND_LAG_MS;
}

static json_t *json_of_tally(const fs_tally *tally)
{
    json_t *object = json_object();
    for (size_t i = 0; i < tally->size; i++)
        json_object_set_new(object, tally->names[i].text,
                            json_integer((json_int_t)tally->counts[i]));
    return object;
}

static json_t *json_of_histogram(const fs_histogram *histogram)
{
    return json_pack("{s:f, s:f, s:f, s:f}", "p50", fs_histogram_ms(histogram, 50), "p90",
                     fs_histogram_ms(histogram, 90), "p99", fs_histogram_ms(histogram, 99), "max",
                     fs_histogram_ms(histogram, 100));
}

static void print_json(const fs_bots_report *report, FILE *out)
{
    json_t *line = json_object();
    json_object_set_new(line, "clients", json_integer(report->clients));
    json_object_set_new(line, "joined", json_integer(report->joined));
    json_object_set_new(line, "seconds", json_real(report->seconds));
    json_object_set_new(line, "errors", json_integer((json_int_t)report->errors.total));
    json_object_set_new(line, "errors_by_code", json_of_tally(&report->errors));
    json_object_set_new(line, "commands_sent", json_integer((json_int_t)report->commands_sent));
    json_object_set_new(line, "commands_acked", json_integer((json_int_t)report->latency.count));
    json_object_set_new(line, "frames_received", json_integer((json_int_t)report->frames_received));
    json_object_set_new(line, "bytes_received", json_integer((json_int_t)report->bytes_received));
    json_object_set_new(line, "latency_ms", json_of_histogram(&report->latency));
    json_object_set_new(line, "refusals", json_of_tally(&report->refusals));
    json_object_set_new(line, "send_lag_ms", json_of_histogram(&report->send_lag));
    json_object_set_new(line, "bots_fell_behind", json_boolean(fs_bots_fell_behind(report)));
    if (report->endings.total > 0) {
        json_object_set_new(line, "endings", json_of_tally(&report->endings));
        json_object_set_new(line, "expected_errors", json_of_tally(&report->expected_errors));
    }
    if (report->is_audited) {
        json_object_set_new(line, "bots_checked", json_integer(report->bots_checked));
        json_object_set_new(line, "events_checked",
                            json_integer((json_int_t)report->events_checked));
    }
    fs_json_print_line(line, out);
}

static void print_tally(const char *title, const fs_tally *tally, FILE *out)
{
    fprintf(out, "%-9s %" PRIu64, title, tally->total);
    for (size_t i = 0; i < tally->size; i++)
        fprintf(out, "%s%s %" PRIu64, i ? ", " : ": ", tally->names[i].text, tally->counts[i]);
    fputc('\n', out);
}

static void print_histogram(const char *title, const fs_histogram *histogram, FILE *out)
{
    fprintf(out, "%-9s p50 %.1f ms, p90 %.1f ms, p99 %.1f ms, max %.1f ms\n", title,
            fs_histogram_ms(histogram, 50), fs_histogram_ms(histogram, 90),
            fs_histogram_ms(histogram, 99), fs_histogram_ms(histogram, 100));
}

void fs_bots_report_print(const fs_bots_report *report, bool is_json, FILE *out)
{
    if (is_json) {
        print_json(report, out);
        return;
    }
    fprintf(out, "clients   %" PRId32 " of %" PRId32 " joined, for %.1f s\n", report->joined,
            report->clients, report->seconds);
    fprintf(out, "commands  %" PRIu64 " sent, %" PRIu64 " acknowledged\n", report->commands_sent,
            report->latency.count);
    fprintf(out, "received  %" PRIu64 " frames, %" PRIu64 " bytes\n", report->frames_received,
            report->bytes_received);
    print_histogram("latency", &report->latency, out);
    print_histogram("send lag", &report->send_lag, out);
    print_tally("refusals", &report->refusals, out);
    if (report->endings.total > 0) {
        print_tally("endings", &report->endings, out);
        print_tally("expected", &report->expected_errors, out);
    }
    if (report->is_audited)
        fprintf(out,
                "checked   %" PRId32 " bots and their %" PRIu64 " events, against the record\n",
                report->bots_checked, report->events_checked);
    print_tally("errors", &report->errors, out);
}
