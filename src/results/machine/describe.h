/* Describes the host and the process. Touches no GPU: whoever uses one adds it to the record. */
#ifndef FW_RESULTS_MACHINE_DESCRIBE_H
#define FW_RESULTS_MACHINE_DESCRIBE_H

#include "results/machine.h"

/* Fills in what it can find out of host, system, cpu, cpu_threads and memory_bytes. */
void fw_describe_machine(fw_machine *machine);

/* Fills in the program's name, flopwatch's version, the date, the launcher's rank and ranks, and,
 * as settings, the environment variables that change the speed of numeric libraries. */
void fw_describe_run(fw_run *run);

/* Records a command line, quoted for a shell. The library never records its host program's, which
 * may hold secrets. */
void fw_describe_command(fw_run *run, int argc, char *const *argv);

/* The rank and the number of ranks that an MPI launcher or Slurm put in the environment, or
 * FW_MISSING. */
int64_t fw_launcher_rank(void);
int64_t fw_launcher_ranks(void);

/* Whether there are several ranks, or a launcher that does not say how many. */
bool fw_launcher_may_have_peers(void);

/* Copies the name that the launcher gave this run, the same on all ranks. False if it gave none. */
bool fw_launcher_job(char *name, size_t size);

/* A path in which "%p" has become a mark of this process, unlike those of other ranks. `serial`
 * tells one process's files apart. For free(); NULL without memory. */
char *fw_path_for_process(const char *path, int serial);

#endif
