/* FLOPWATCH_SNAPSHOT: a thread that rewrites the report's files at intervals. */
#ifndef FW_REGIONS_REPORT_SNAPSHOT_H
#define FW_REGIONS_REPORT_SNAPSHOT_H

/* Starts it if it is asked for; also in the child of a fork, where the parent's is gone. */
void fw_snapshots_start(void);

/* Waits for a snapshot that is being written. No other follows. */
void fw_snapshots_stop(void);

#endif
