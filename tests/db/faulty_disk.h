/* Faults in the system calls through which SQLite writes, for every connection of this process. */
#ifndef FS_DB_FAULTY_DISK_H
#define FS_DB_FAULTY_DISK_H

typedef enum disk_state { DISK_SOUND, DISK_FULL, DISK_BROKEN, DISK_STALLED } disk_state;

/* The first call must come before other threads use SQLite. */
void disk_become(disk_state state);
/* Waits until some thread is caught in a stalled write. */
void disk_await_victim(void);

#endif
