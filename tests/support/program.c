#include "support/program.h"

#include <fcntl.h>
#include <poll.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/buffer.h"
#include "disk/file.h"

enum { WORDS_MAX = 64, ROUND_MS = 10, ROUNDS_MAX = 6000, CANNOT_START = 127 };

extern char **environ;

static program *programs;

void keep_waiting(int *rounds, const char *for_what)
{
    if (++*rounds > ROUNDS_MAX)
        ck_abort_msg("gave up waiting for %s", for_what);
    poll(NULL, 0, ROUND_MS);
}

static const char *stream_path(const program *self, const char *stream)
{
    char name[32];
    snprintf(name, sizeof name, "program-%d.%s", self->number, stream);
    return scratch_path(name);
}

static void redirect(int stream, const char *path)
{
    int flags = stream == STDIN_FILENO ? O_RDONLY : O_WRONLY | O_CREAT;
    int file = open(path, flags | O_CLOEXEC, 0600);
    if (file < 0 || dup2(file, stream) < 0)
        _exit(CANNOT_START);
}

/* The caller's own FORMSHIFT_* variables must not reach the program. */
static void forget_variables(void)
{
    char **kept = environ;
    for (char **variable = environ; *variable; variable++)
        if (strncmp(*variable, "FORMSHIFT_", strlen("FORMSHIFT_")) != 0)
            *kept++ = *variable;
    *kept = NULL;
}

static _Noreturn void become_program(char *words)
{
    char *argv[WORDS_MAX + 1] = {"formshift"};
    int argc = 1;
    forget_variables();
    for (char *word = strtok(words, " "); word && argc < WORDS_MAX; word = strtok(NULL, " ")) {
        char *equals = strchr(word, '=');
        if (word[0] == '<' || word[0] == '>') {
            redirect(word[0] == '<' ? STDIN_FILENO : STDOUT_FILENO, word + 1);
        } else if (argc == 1 && equals) {
            *equals = '\0';
            setenv(word, equals + 1, 1);
        } else {
            argv[argc++] = word;
        }
    }
    const char *other_build = getenv("PROGRAM_UNDER_TEST");
    execv(other_build ? other_build : FORMSHIFT_PROGRAM, argv);
    _exit(CANNOT_START);
}

static void kill_leftovers(void)
{
    for (const program *left = programs; left; left = left->next)
        if (!left->has_ended && left->pid > 0 && kill(left->pid, SIGKILL) == 0)
            waitpid(left->pid, NULL, 0);
}

program *program_start(const char *words, ...)
{
    char text[4096];
    va_list arguments;
    va_start(arguments, words);
    vsnprintf(text, sizeof text, words, arguments);
    va_end(arguments);

    program *self = fs_alloc(sizeof *self);
    *self = (program){.number = programs ? programs->number + 1 : 1, .next = programs};
    programs = self;
    const char *folder = scratch_path(".");
    /* After the folder is made, so that this runs before it is removed. */
    if (self->number == 1)
        atexit(kill_leftovers);
    self->pid = fork();
    if (self->pid == 0) {
        redirect(STDIN_FILENO, "/dev/null");
        redirect(STDOUT_FILENO, stream_path(self, "out"));
        redirect(STDERR_FILENO, stream_path(self, "err"));
        if (chdir(folder) != 0)
            _exit(CANNOT_START);
        become_program(text);
    }
    ck_assert_int_gt(self->pid, 0);
    return self;
}

/* A file that the program has not yet made reads as empty. */
static void read_stream(const program *self, const char *stream, char **text)
{
    fs_buffer bytes = {0};
    fs_error ignored;
    fs_file_read(stream_path(self, stream), &bytes, &ignored);
    fs_buffer_append(&bytes, "", 1);
    free(*text);
    *text = (char *)bytes.data;
}

static void catch_up(program *self, int wait_flags)
{
    int status;
    if (!self->has_ended && waitpid(self->pid, &status, wait_flags) == self->pid) {
        self->has_ended = true;
        self->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    read_stream(self, "out", &self->out);
    read_stream(self, "err", &self->err);
}

program *program_wait(program *self)
{
    catch_up(self, 0);
    ck_assert(self->has_ended);
    return self;
}

static void send_signal(const program *self, int signal_number)
{
    ck_assert_msg(!self->has_ended, "it has ended already: %.3000s", self->err);
    ck_assert_int_eq(kill(self->pid, signal_number), 0);
}

program *program_end(program *self, int signal_number)
{
    send_signal(self, signal_number);
    return program_wait(self);
}

void program_freeze(program *self, int ms)
{
    siginfo_t info;
    send_signal(self, SIGSTOP);
    ck_assert_int_eq(waitid(P_PID, (id_t)self->pid, &info, WSTOPPED), 0);
    poll(NULL, 0, ms);
    send_signal(self, SIGCONT);
}

void program_await(program *self, const char *text)
{
    for (int rounds = 0;; keep_waiting(&rounds, text)) {
        catch_up(self, WNOHANG);
        if (strstr(self->out, text) || strstr(self->err, text))
            return;
        ck_assert_msg(!self->has_ended, "it ended without \"%s\": %.3000s", text, self->err);
    }
}

program *program_listening(program *server)
{
    const char *port = NULL;
    for (int rounds = 0; !port; keep_waiting(&rounds, "the whole of that line")) {
        program_await(server, "listening on ");
        const char *line = strstr(server->err, "listening on ");
        port = line ? strstr(line, " at ") : NULL;
    }
    while (port[-1] != ':')
        port--;
    server->port = (int)strtol(port, NULL, 10);
    ck_assert_int_gt(server->port, 0);
    return server;
}

program *program_exited(program *self, int status)
{
    ck_assert_msg(self->has_ended && self->status == status, "exit %d, not %d: %.3000s%.3000s",
                  self->status, status, self->err, self->out);
    return self;
}

void assert_refused(program *self, const char *part_of_message)
{
    program_exited(self, 2);
    assert_contains(self->err, part_of_message);
    ck_assert_msg(strcspn(self->err, "\n") + 1 == strlen(self->err), "not one line: %.3000s",
                  self->err);
    ck_assert_str_eq(self->out, "");
}

json_t *program_json(program *self)
{
    return objects_of_lines(program_exited(self, 0)->out);
}
