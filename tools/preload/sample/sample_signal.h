/* Interrupts a running thread, without the program's noticing.
 *
 * Each thread has a timer on its own CPU clock. Linux raises such a timer's signal only as the
 * thread returns to user code, so no system call is cut short and a sleeping thread is not woken.
 * The signal is 32, which glibc keeps for cancelling threads: it lets no program block, ignore,
 * handle or await it. Cancellations are passed on to glibc's handler. */
#ifndef FW_PRELOAD_SAMPLE_SAMPLE_SIGNAL_H
#define FW_PRELOAD_SAMPLE_SAMPLE_SIGNAL_H

#include <stdint.h>

/* Gets the address of the interrupted instruction. It runs with all signals blocked. */
typedef void fw_sample_handler(uintptr_t address);

/* Once, before the others. */
void fw_sample_signal_start(fw_sample_handler *handler);

/* Takes the signal back, after glibc may have installed its handler. */
void fw_sample_signal_claim(void);

/* For the calling thread. Returns the timer, or a negative number. */
int fw_sample_timer_start(void);
void fw_sample_timer_stop(int timer);

#endif
