/* A card's roofline: the arithmetic and the memory bandwidth that it has at its highest clocks. */
#ifndef FW_DRIVER_ROOFLINE_H
#define FW_DRIVER_ROOFLINE_H

#include "engine/engine.h"

/* NaN where the architecture is unknown, or its cards differ. */
double fw_peak_gflops(const fw_backend_info *gpu, fw_precision precision);
double fw_peak_gbytes_per_second(const fw_backend_info *gpu);

/* Gives a GPU case its roofline, if it has one: a copy over the bus does not. */
void fw_set_roofline(fw_case *record, const fw_backend_info *gpu, const fw_call *call);

#endif
