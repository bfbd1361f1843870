/* Holds what clients heard against the replay, and what the disk holds against what it lost. */
#ifndef FS_SIMULATION_AUDIT_H
#define FS_SIMULATION_AUDIT_H

/* Once the server has stopped for good. It frees the receipts. */
void audit_matches(void);

#endif
