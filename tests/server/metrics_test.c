/* /metrics: its values, its form as promtool judges it, and its table in the manual. */
#include "admin/metrics.h"

#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/clock.h"
#include "disk/file.h"
#include "support/admin_client.h"
#include "support/loopback.h"

static void await_metric(program *server, const char *sample, double value)
{
    for (int rounds = 0; admin_metric(server, sample) != value;)
        keep_waiting(&rounds, sample);
}

static int say_join(const program *server, const char *frame, const char *answer)
{
    int socket = loopback_connect(server->port);
    loopback_say(socket, frame);
    loopback_await(socket, answer);
    return socket;
}

TEST(the_numbers_follow_what_clients_do)
{
    program *server = admin_serve("--max-room-size 1 --max-journal-mib 7");
    for (fs_fault fault = 0; fault < FS_FAULT_COUNT; fault++) {
        fs_error sample;
        fs_error_set(&sample, "formshift_refusals_total{code=\"%s\"}", fs_fault_code(fault));
        ck_assert(admin_metric(server, sample.message) == 0);
    }
    ck_assert(admin_metric(server, "formshift_limit{flag=\"max-room-size\"}") == 1);
    ck_assert(admin_metric(server, "formshift_limit{flag=\"max-journal-mib\"}") == 7);
    double descriptors = admin_metric(server, "process_open_fds");

    int player = say_join(server, "{'op':'join','protocol':1,'room':'r1'}", "welcome");
    close(say_join(server, "{'op':'join','protocol':1,'room':'r1'}", "error"));
    say_join(server, "{'op':'join','protocol':1,'room':'r2','role':'spectator'}", "welcome");
    loopback_say(player, "{'op':'switch','form':'wolf','seq':1}");
    await_metric(server, "formshift_commands_total", 1);
    await_metric(server, "formshift_refusals_total{code=\"room_full\"}", 1);
    await_metric(server, "formshift_rooms", 2);
    await_metric(server, "formshift_connections", 2);
    await_metric(server, "formshift_clients{role=\"player\"}", 1);
    await_metric(server, "formshift_clients{role=\"spectator\"}", 1);
    await_metric(server, "formshift_clients{role=\"director\"}", 0);
    double received = admin_metric(server, "formshift_received_bytes_total");
    ck_assert(received > 0 && received < admin_metric(server, "formshift_sent_bytes_total"));
    ck_assert(admin_metric(server, "formshift_tick_duration_seconds_count") > 0);
    ck_assert(admin_metric(server, "process_open_fds") > descriptors);
    ck_assert(admin_metric(server, "process_resident_memory_bytes") > 1024 * 1024);
    program_exited(program_end(server, SIGINT), 0);
}

TEST(a_histogram_is_cumulative_and_in_seconds)
{
    fs_server_status status = {.stage = FS_SERVER_RUNNING};
    fs_durations_note(&status.loop.tick_time, 1 * FS_NS_PER_MS);
    fs_durations_note(&status.loop.tick_time, 3 * FS_NS_PER_MS);
    fs_durations_note(&status.loop.tick_time, 2 * FS_NS_PER_S);
    fs_buffer out = {0};
    fs_metrics_write(&out, &status, &(fs_process_use){0}, 0);
    static const char *const lines[] = {"duration_seconds_bucket{le=\"0.0005\"} 0\n",
                                        "duration_seconds_bucket{le=\"0.001\"} 1\n",
                                        "duration_seconds_bucket{le=\"0.004\"} 2\n",
                                        "duration_seconds_bucket{le=\"1\"} 2\n",
                                        "duration_seconds_bucket{le=\"+Inf\"} 3\n",
                                        "duration_seconds_sum 2.004\n",
                                        "duration_seconds_count 3\n",
                                        "lateness_seconds_count 0\n"};
    for (size_t i = 0; i < FS_COUNT(lines); i++)
        assert_contains((const char *)out.data, lines[i]);
    fs_buffer_free(&out);
}

static const char *manual(void)
{
    static fs_buffer text;
    fs_error error;
    ck_assert(fs_file_read(FORMSHIFT_SOURCE_DIR "/docs/admin.md", &text, &error));
    fs_buffer_print(&text, "%s", "");
    return (const char *)text.data;
}

/* A row's name may go on with its label. */
TEST(the_manual_has_just_the_table_that_the_code_has)
{
    static const char *const rows[][3] = {
#define COUNTER(name, value, help) {name, "counter", help},
#define GAUGE(name, value, help) {name, "gauge", help},
#define HISTOGRAM(name, durations, help) {name, "histogram", help},
#define LABELLED(name, type, write_samples, help) {name, type, help},
#include "admin/metrics.def"
    };
    const char *header = "| metric | type | means |\n|---|---|---|\n";
    const char *at = strstr(manual(), header);
    ck_assert_ptr_nonnull(at);
    at += strlen(header);
    for (size_t i = 0; i < FS_COUNT(rows); i++) {
        const char *label = at + strcspn(at, "`") + 1;
        label += strcspn(label, "{`");
        char row[256];
        snprintf(row, sizeof row, "| `%s%.*s` | %s | %s |\n", rows[i][0], (int)strcspn(label, "`"),
                 label, rows[i][1], rows[i][2]);
        ck_assert_msg(strncmp(at, row, strlen(row)) == 0, "docs/admin.md should go on with: %s",
                      row);
        at += strlen(row);
    }
    ck_assert_msg(*at != '|', "docs/admin.md has a metric too many: %.60s", at);
}

/* tools/test fetches promtool and sets the variable. Elsewhere it is used if it is there. */
static void assert_promtool_accepts(const char *what, const char *path)
{
    extern char **environ;
    const char *script = "command -v promtool >/dev/null || [ -n \"$FORMSHIFT_NEEDS_PROMTOOL\" ] ||"
                         " { echo 'promtool is missing, so this is not checked'; exit; };"
                         " if [ $0 = rules ]; then promtool check rules \"$1\";"
                         " else promtool check metrics <\"$1\"; fi";
    char *const words[] = {"sh", "-c", (char *)script, (char *)what, (char *)path, NULL};
    pid_t child;
    int status;
    ck_assert_int_eq(posix_spawnp(&child, "sh", NULL, NULL, words, environ), 0);
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_msg(status == 0, "promtool has not accepted the %s", what);
}

TEST(promtool_accepts_a_live_scrape)
{
    program *server = admin_serve("");
    say_join(server, "{'op':'join','protocol':1,'room':'r1'}", "welcome");
    admin_answer scrape = admin_ask_with(admin_port_of(server), NULL, "GET /metrics", "");
    ck_assert_int_eq(scrape.status, 200);
    assert_contains(scrape.head, "Content-Type: text/plain; version=0.0.4");
    assert_promtool_accepts("metrics",
                            scratch_write_bytes("scrape", scrape.body.data, scrape.body.size));
    program_exited(program_end(server, SIGINT), 0);
}

TEST(promtool_accepts_the_alerts_of_the_manual)
{
    const char *start = strstr(manual(), "groups:\n");
    const char *end = start ? strstr(start, "```") : NULL;
    ck_assert_ptr_nonnull(end);
    assert_promtool_accepts("rules",
                            scratch_write_bytes("alerts.yml", start, (size_t)(end - start)));
}
