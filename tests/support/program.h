/* Runs the formshift program in the test's scratch folder.
 *
 *     program *run = program_run("FORMSHIFT_DB=x.db run - --json <%s", "duel.scenario");
 *
 * Words are split at spaces. As in a shell, NAME=value at the start sets a variable, and <file and
 * >file redirect. Whatever a test leaves running is killed. PROGRAM_UNDER_TEST names another
 * build of the program.
 */
#ifndef FS_SUPPORT_PROGRAM_H
#define FS_SUPPORT_PROGRAM_H

#include <signal.h>
#include <sys/types.h>

#include "support/objects.h"
#include "support/scratch.h"

typedef struct program {
    pid_t pid;
    int number;
    bool has_ended;
    int status; /* 128 + n if signal n ended it. */
    /* What it had printed at the last wait. */
    char *out;
    char *err;
    int port; /* A server's. */
    struct program *next;
} program;

program *program_start(const char *words, ...) FS_PRINTF(1);
program *program_wait(program *self);
#define program_run(...) program_wait(program_start(__VA_ARGS__))
/* Sends the signal, and waits. */
program *program_end(program *self, int signal_number);
/* Waits until it has printed `text` on either stream. */
void program_await(program *self, const char *text);
/* Stops it as SIGSTOP does, for at least this long. */
void program_freeze(program *self, int ms);

/* Waits for a server to listen, and reads its port. */
program *program_listening(program *server);
/* `serve` on a free loopback port, with test.db for its database. */
#define program_serve(flags)                                                                       \
    program_listening(program_start("serve --port 0 --db test.db %s", flags))

/* These check a program that has ended. The second wants exit 2, no results and one line. */
program *program_exited(program *self, int status);
void assert_refused(program *self, const char *part_of_message);
/* The lines of a program that has exited with 0. */
json_t *program_json(program *self);

/* Call it in each round of a wait. It fails the test after a minute of them. */
void keep_waiting(int *rounds, const char *for_what);

#endif
