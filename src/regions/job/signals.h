/* The last report of a process that a signal stops, or that crashes. No thread is started: the
 * handler writes the report itself, in a safe section, and the process then dies of the signal. */
#ifndef FW_REGIONS_JOB_SIGNALS_H
#define FW_REGIONS_JOB_SIGNALS_H

/* For a rank, when the library is loaded: it may never use regions, but must not die of SIGTERM
 * before the others have reported. */
void fw_signals_start_rank(void);

/* Takes the signals for which the program has no handler. Again in the child of a fork. */
void fw_signals_start(void);

/* Gives the calling thread a stack for the handler, so that an overflow of its own is reported. */
void fw_signals_protect_thread(void);

/* After the report at exit: dies of a signal that came meanwhile, or gives the signals back. */
void fw_signals_finish(void);

#endif
