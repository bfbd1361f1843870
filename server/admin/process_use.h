/* What this process takes of the machine. */
#ifndef FS_ADMIN_PROCESS_USE_H
#define FS_ADMIN_PROCESS_USE_H

/* Each is NAN where the system does not say. */
typedef struct fs_process_use {
    double cpu_s;
    double resident_bytes;
    double virtual_bytes;
    double open_descriptors;
    double descriptors_max;
} fs_process_use;

fs_process_use fs_process_use_now(void);

#endif
