/* Gives rows their roofline. Roofs come from the card's description where that has them, and are
 * otherwise measured, once, when a row first needs them. */
#ifndef FW_DRIVER_ROOFLINE_H
#define FW_DRIVER_ROOFLINE_H

#include "driver/run_results.h"
#include "engine/engine.h"

/* The back end must have no open job. A copy over the bus has no roofline. */
void fw_set_roofline(fw_case *record, fw_backend *backend, const fw_call *call, bool may_measure);

/* A line for each device that rows ran on, which says which roofs were measured. */
void fw_print_roofs(const fw_run_results *run);

#endif
