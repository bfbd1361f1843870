#include "pack/starter.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "disk/path.h"

const fs_starter_file fs_starter_files[] = {
    {"pack.yaml",
     "# A formshift pack. Give only what differs from the pack that it extends.\n"
     "# Lengths are millimetres and times are milliseconds.\n"
     "#   formshift config check .    lists mistakes\n"
     "#   formshift config show .     prints every field\n"
     "extends: arena\n"
     "\n"
     "switch:\n"
     "  windup_ms: 250   # A hit in this time interrupts a change of form.\n"
     "\n"
     "forms:\n"
     "  wolf:\n"
     "    attack: {damage: 24}\n"
     "\n"
     "# The skills are in skills.csv. Each names an action, after which its clips are named.\n"
     "actions:\n"
     "  throw: {}\n"},
    {"skills.csv",
     "name,action,target,range_mm,energy_cost,cooldown_ms,cast_ms,launch_ms,land_ms,damage,"
     "flight.path\n"
     "spark,throw,unit,12000,10,1000,200,100,100,15,linear\n"
     "boulder,throw,unit,8000,30,5000,600,200,300,40,parabolic\n"},
    {FS_STARTER_SCENARIO, "# formshift run " FS_STARTER_SCENARIO " --pack .\n"
                          "# tick  entity  command  arguments\n"
                          "0       ann     spawn    x=0 z=0\n"
                          "0       bob     spawn    x=0 z=6000\n"
                          "10      ann     cast     skill=spark target=bob\n"
                          "60      ann     cast     skill=boulder target=bob\n"},
    {0},
};

static bool write_new_file(const char *path, const char *text, fs_error *error)
{
    FILE *file = fopen(path, "wx");
    if (!file)
        return fs_fail(error, "%s: %s; nothing was written", path,
                       errno == EEXIST ? "it already exists" : strerror(errno));
    bool ok = fputs(text, file) >= 0;
    if (fclose(file) == 0 && ok)
        return true;
    fs_error_set(error, "%s: %s", path, strerror(errno));
    remove(path);
    return false;
}

bool fs_starter_write(const char *folder, fs_error *error)
{
    if (mkdir(folder, 0777) != 0 && errno != EEXIST)
        return fs_file_fail(folder, error);
    fs_arena arena = {0};
    const fs_starter_file *next = fs_starter_files;
    while (next->name &&
           write_new_file(fs_file_path_in(&arena, folder, next->name), next->text, error))
        next++;
    bool ok = next->name == NULL;
    for (const fs_starter_file *made = fs_starter_files; !ok && made < next; made++)
        remove(fs_file_path_in(&arena, folder, made->name));
    fs_arena_free(&arena);
    return ok;
}
