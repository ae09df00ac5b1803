/* Saving a run that ends early: by Ctrl-C, SIGTERM, SIGHUP or a closed pipe, even in the middle of
 * a long call, or because the library under test crashes or calls exit(). One a process. */
#ifndef FW_DRIVER_EARLY_EXIT_H
#define FW_DRIVER_EARLY_EXIT_H

#include <stdbool.h>

/* Runs on a thread of its own. `signal_number` is 0 for exit(); a stop that was not
 * `requested` is the library's doing. */
typedef void fw_saver(void *data, int signal_number, bool requested);

/* The program still ends by the signal, but an exit(0) becomes status 1. */
void fw_catch_early_exit(fw_saver *save, void *data);

void fw_stop_catching_early_exit(void);

#endif
