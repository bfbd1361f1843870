/* Runs seeds in a child process, so that however one fails, its seed can be printed. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "census.h"
#include "packs.h"
#include "run.h"
#include "simulation.h"

/* The first is there to catch hangs, and not to measure speed. */
enum { RUN_S_MAX = 300, REPEAT_EVERY = 8, REACHING_RUNS_MAX = 500 };
enum { EXIT_USAGE = 2, EXIT_UNREACHED = 3 };

static const char usage[] =
    "Runs the server's core against simulated clients, network and storage.\n\n"
    "usage: simulation [--seed N] [--runs N | --seconds N] [--verbose] [--reach-all]\n\n"
    "  --seed N     the first seed; later runs count up from it (default: from the clock)\n"
    "  --runs N     how many seeds to run (default: 1)\n"
    "  --seconds N  run until this much processor time has been used\n"
    "  --verbose    tell what happens in each run\n"
    "  --reach-all  while a line of the census is 0, run up to 500 seeds, and then fail\n\n"
    "example: simulation --seconds 300\n";

typedef struct options {
    uint64_t seed;
    uint64_t runs;
    uint64_t seconds;
    bool is_verbose;
    bool must_reach_all;
} options;

static bool read_options(char **words, options *given)
{
    for (; *words; words++) {
        uint64_t *number = strcmp(*words, "--seed") == 0      ? &given->seed
                           : strcmp(*words, "--runs") == 0    ? &given->runs
                           : strcmp(*words, "--seconds") == 0 ? &given->seconds
                                                              : NULL;
        if (strcmp(*words, "--verbose") == 0) {
            given->is_verbose = true;
        } else if (strcmp(*words, "--reach-all") == 0) {
            given->must_reach_all = true;
        } else if (number && words[1] && fs_text_to_bits(fs_text_of(words[1]), number)) {
            words++;
        } else {
            fprintf(stderr, "%s: %s\n\n", *words, number ? "expected a number" : "no such option");
            return false;
        }
    }
    return true;
}

static uint64_t run_seed(uint64_t seed, bool is_verbose)
{
    alarm(RUN_S_MAX);
    uint64_t trace = simulate(seed, is_verbose);
    if (seed % REPEAT_EVERY == 0) {
        census_pause(true);
        REQUIRE(simulate(seed, false) == trace, "the same seed gave another run");
        census_pause(false);
        census_note(SAW_REPEATED);
    }
    return trace;
}

static bool has_done_enough(const options *given, uint64_t runs)
{
    /* Any change to the server deals the seeds anew, so a rare case may need a few more. */
    if (given->must_reach_all && !census_is_full() && runs < REACHING_RUNS_MAX)
        return false;
    return given->seconds > 0 ? (uint64_t)(clock() / CLOCKS_PER_SEC) >= given->seconds
                              : runs >= given->runs;
}

/* Writes each seed to `progress` before it runs. */
static int run_seeds(const options *given, int progress)
{
    packs_load();
    uint64_t runs = 0;
    uint64_t trace = 0;
    for (; !has_done_enough(given, runs); runs++) {
        uint64_t seed = given->seed + runs;
        REQUIRE(write(progress, &seed, sizeof seed) == sizeof seed, "cannot report progress");
        trace ^= run_seed(seed, given->is_verbose);
    }
    packs_free();
    census_print();
    printf("runs passed: %" PRIu64 ", from seed %" PRIu64 "; trace %016" PRIx64 "\n", runs,
           given->seed, trace);
    return census_is_full() || !given->must_reach_all ? EXIT_SUCCESS : EXIT_UNREACHED;
}

static int watch(pid_t child, int progress, const char *program, uint64_t seed)
{
    for (uint64_t next; read(progress, &next, sizeof next) == sizeof next;)
        seed = next;
    int status = 0;
    if (waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == 0)
        return EXIT_SUCCESS;
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_UNREACHED)
        fputs("These seeds no longer reach every line of the census.\n", stderr);
    else
        fprintf(stderr, "Seed %" PRIu64 " failed. To repeat it: %s --seed %" PRIu64 " --verbose\n",
                seed, program, seed);
    return EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--help") == 0) {
        fputs(usage, stdout);
        return EXIT_SUCCESS;
    }
    /* Far apart, so that two starts do not run the same seeds. */
    options given = {.seed = (uint64_t)time(NULL) * 1000000, .runs = 1};
    if (!read_options(argv + 1, &given)) {
        fputs(usage, stderr);
        return EXIT_USAGE;
    }
    int progress[2];
    pid_t child = pipe(progress) == 0 ? fork() : -1;
    if (child < 0) {
        perror("simulation");
        return EXIT_USAGE;
    }
    close(progress[child == 0 ? 0 : 1]);
    return child == 0 ? run_seeds(&given, progress[1])
                      : watch(child, progress[0], argv[0], given.seed);
}
