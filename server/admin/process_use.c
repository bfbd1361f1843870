#include "admin/process_use.h"

#include <dirent.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static void read_memory(fs_process_use *use)
{
    FILE *file = fopen("/proc/self/statm", "re");
    if (!file)
        return;
    char line[128];
    if (fgets(line, sizeof line, file)) {
        double page_bytes = (double)sysconf(_SC_PAGESIZE);
        char *rest;
        use->virtual_bytes = strtod(line, &rest) * page_bytes;
        use->resident_bytes = strtod(rest, NULL) * page_bytes;
    }
    fclose(file);
}

static double count_descriptors(void)
{
    DIR *folder = opendir("/proc/self/fd");
    if (!folder)
        return NAN;
    int count = -1; /* The folder's own is among them. */
    for (const struct dirent *entry; (entry = readdir(folder));)
        count += entry->d_name[0] != '.';
    closedir(folder);
    return count;
}

fs_process_use fs_process_use_now(void)
{
    fs_process_use use = {NAN, NAN, NAN, count_descriptors(), NAN};
    struct rusage usage;
    struct rlimit limit;
    if (getrusage(RUSAGE_SELF, &usage) == 0)
        use.cpu_s = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0)
        use.descriptors_max = (double)limit.rlim_cur;
    read_memory(&use);
    return use;
}
