/* The back ends of lapack_bench and the testers. The tests have a list of their own. */
#include "engine/engine.h"

const fw_backend_type fw_backend_types[] = {
    {"cpu", .open_library = fw_backend_open_cpu},
    {"cuda", .count_gpus = fw_cuda_device_count, .open_gpu = fw_backend_open_cuda},
    {0}};
