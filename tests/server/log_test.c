/* The log's forms, and its queue in front of a stderr that does not keep up. */
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "disk/file.h"
#include "io/log.h"
#include "store/worker.h"
#include "support/program.h"

enum { FLOOD_LINES = 20000, FOREVER_MS = 600000 };

static fs_buffer written;
static int true_stderr;

static void log_to(int file, fs_log_def def)
{
    true_stderr = dup(STDERR_FILENO);
    ck_assert_int_eq(dup2(file, STDERR_FILENO), STDERR_FILENO);
    close(file);
    fs_log_start(&def);
}

static void log_to_file(fs_log_def def)
{
    log_to(open(scratch_write("log", ""), O_WRONLY), def);
}

static void stop(void)
{
    fs_log_stop();
    dup2(true_stderr, STDERR_FILENO);
}

static const char *stop_and_read(void)
{
    fs_error error;
    stop();
    ck_assert(fs_file_read(scratch_path("log"), &written, &error));
    fs_buffer_append(&written, "", 1);
    return (const char *)written.data;
}

TEST_EACH(a_level_hides_those_below_it, hidden, 4)
{
    static const char *const lines = "formshift: debug: a\nformshift: b\n"
                                     "formshift: warning: c\nformshift: d\n";
    log_to_file((fs_log_def){.level = (fs_log_level)(FS_LOG_DEBUG + hidden)});
    fs_log_debug("a");
    fs_log("b");
    fs_log_warning("c");
    fs_log_error("d");
    const char *expected = lines;
    for (int i = 0; i < hidden; i++)
        expected += strcspn(expected, "\n") + 1;
    const char *text = stop_and_read();
    ck_assert_str_eq(text, expected);
}

TEST(json_stays_valid_whatever_the_text)
{
    fs_buffer long_text = {0};
    for (int i = 0; i < 2000; i++)
        fs_buffer_print(&long_text, "\xe7\x8b\xbc"); /* The limit falls inside one. */
    log_to_file((fs_log_def){.is_json = true});
    fs_log_with(FS_LOG_WARNING, (fs_log_fields){"a\"b\\", "m\n", "c"}, "\xc3\xa9\x1b\xff\"}\n{");
    fs_log("%s", (const char *)long_text.data);
    for (int byte = 1; byte < 256; byte++)
        fs_log_error("%c", byte);
    fs_buffer_free(&long_text);
    json_t *lines = objects_of_lines(stop_and_read());
    ck_assert_uint_eq(json_array_size(lines), 257);
    json_t *line = only_like(lines, "{'level':'warning','match':'m?','code':'c'}");
    ck_assert_str_eq(object_text(line, "message"), "\xc3\xa9??\"}?{");
    ck_assert_str_eq(object_text(line, "room"), "a\"b\\");
    ck_assert_uint_eq(strlen(object_text(line, "time")), strlen("2001-02-03T04:05:06.789Z"));
    ck_assert_uint_eq(json_object_size(only_like(lines, "{'level':'info'}")), 3);
}

static void read_to_end(void *pipe_end)
{
    uint8_t chunk[4096];
    for (ssize_t size; (size = read(*(int *)pipe_end, chunk, sizeof chunk)) > 0;)
        fs_buffer_append(&written, chunk, (size_t)size);
    fs_buffer_append(&written, "", 1);
}

static int flood_a_pipe(int flags)
{
    int ends[2];
    ck_assert(pipe(ends) == 0 && fcntl(ends[1], F_SETFL, flags) == 0);
    log_to(ends[1], (fs_log_def){.is_json = true});
    for (int i = 0; i < FLOOD_LINES; i++)
        fs_log("line %d", i);
    ck_assert_uint_gt(fs_log_lost_lines(), 0);
    return ends[0];
}

TEST_EACH(a_full_pipe_holds_nobody_up_and_every_line_is_written_or_counted, is_nonblocking, 2)
{
    int pipe_end = flood_a_pipe(is_nonblocking ? O_NONBLOCK : 0);
    fs_worker reader = {0};
    fs_worker_start(&reader, read_to_end, &pipe_end);
    stop();
    ck_assert(fs_worker_join(&reader, FOREVER_MS));
    json_t *lines = objects_of_lines((const char *)written.data);
    json_t *losses = objects_like(lines, "{'code':'log_lines_lost'}");
    uint64_t lost = 0;
    for (size_t i = 0; i < json_array_size(losses); i++)
        lost += strtoul(object_text(json_array_get(losses, i), "message"), NULL, 10);
    ck_assert_uint_eq(lost, fs_log_lost_lines());
    ck_assert_uint_eq(lost + count_like(lines, "{'level':'info'}"), FLOOD_LINES);
}

TEST(stopping_gives_up_on_a_pipe_that_nobody_reads)
{
    flood_a_pipe(0);
    fs_log_stop();
    uint64_t lost = fs_log_lost_lines();
    for (int i = 0; i < FLOOD_LINES; i++)
        fs_log("this must not block either");
    ck_assert_uint_gt(fs_log_lost_lines(), lost);
}

TEST(a_closed_pipe_costs_only_the_lines)
{
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    close(ends[0]);
    log_to(ends[1], (fs_log_def){0});
    fs_log("one");
    fs_log("two");
    stop();
    ck_assert_uint_eq(fs_log_lost_lines(), 2);
}

TEST(all_that_serve_says_is_json_and_has_its_level)
{
    program *server = program_serve("--log-format json --set skills.zap.damage=3");
    program *rival = program_run("serve --port 0 --db test.db --log-format json");
    program *muddled = program_run("serve --log-format json --send-hz 61");
    program_exited(program_end(server, SIGINT), 0);
    json_t *lines = objects_of_lines(server->err);
    assert_contains(objects_column(objects_like(lines, "{'level':'warning'}"), "message"),
                    "skills.zap");
    ck_assert_uint_ge(count_like(lines, "{'level':'info'}"), 2);
    only_like(objects_of_lines(program_exited(rival, 2)->err), "{'level':'error'}");
    only_like(objects_of_lines(program_exited(muddled, 2)->err), "{'level':'error'}");
}
