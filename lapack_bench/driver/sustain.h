/* The rate that a device holds once its power and temperature have caught up with it. */
#ifndef FW_DRIVER_SUSTAIN_H
#define FW_DRIVER_SUSTAIN_H

#include "driver/sensors.h"
#include "engine/engine.h"

/* Repeats a measured job for so many seconds, and fills in record->sustained from the second half
 * of them. The result is checked again at the end: a card may go wrong only when it is hot. */
void fw_sustain(fw_job *job, fw_sensors *sensors, double seconds, fw_case *record);

#endif
