/* The card that a benchmark runs on, and how each sample finds it: rested, and with a cold cache.
 */
#ifndef FW_MEASURE_DEVICE_CARD_H
#define FW_MEASURE_DEVICE_CARD_H

#include "measure/sampler.h"

enum { FW_MOST_CLOCK_READINGS = 255 };

typedef struct {
    void *context;
    uint64_t context_id;
    int multiprocessors, l2_bytes, highest_clock_khz;
    uint64_t sweep, stamps;                    /* device memory; there is no sweep for warm data */
    double call_seconds;                       /* the caller's best guess, or 0 */
    double load_seconds;                       /* of calls since the last rest */
    double clocks_mhz[FW_MOST_CLOCK_READINGS]; /* ascending */
    size_t clock_count;
} fw_measured_card;

/* These need the stream's context. Opening sets the result's `cold`. Close it even after a failure.
 */
bool fw_measured_card_open(fw_measured_card *card, const fw_sampler *sampler);
void fw_measured_card_close(const fw_measured_card *card);

/* After the operands of `calls` calls are restored: queues a rest if one is due, then the flush. */
bool fw_measured_card_prepare(fw_measured_card *card, const fw_sampler *sampler, int64_t calls);

void fw_measured_card_note_clock(fw_measured_card *card, double mhz);
void fw_measured_card_report_clock(const fw_measured_card *card, fw_measurement *result);

#endif
