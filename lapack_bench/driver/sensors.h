/* A card's clock, power and throttle reasons, read through NVML while the card works. */
#ifndef FW_DRIVER_SENSORS_H
#define FW_DRIVER_SENSORS_H

#include <stdint.h>

typedef struct fw_sensors fw_sensors;

/* NaN is what the card does not report. */
typedef struct {
    double sm_clock_mhz; /* the mean, as is the power */
    double watts;
    int64_t throttle_reasons; /* NVML's bits, of all readings together; -1 if unknown */
} fw_reading;

/* Starts reading the card on a thread of its own. NULL without NVML or such a card; the other
 * functions take that as a card that reports nothing. */
fw_sensors *fw_sensors_open(const char *pci_bus_id);

/* What was read since the last call; if nothing was, what is read now. */
fw_reading fw_sensors_take(fw_sensors *sensors);

double fw_power_limit_watts(const fw_sensors *sensors);

void fw_sensors_close(fw_sensors *sensors);

/* Both sets of reasons together; -1 only if neither is known. */
int64_t fw_join_reasons(int64_t first, int64_t second);

/* Sets an owned text to "power cap+thermal" or "none"; to NULL if the reasons are unknown. */
void fw_set_throttle_text(char **text, int64_t reasons);

#endif
