/* Private: what is left of kernel.cuh under FLOPWATCH_DISABLE. */
#ifndef FLOPWATCH_DEVICE_DISABLED_CUH
#define FLOPWATCH_DEVICE_DISABLED_CUH

#include "../kernel_stats.h"
#include "hardware.cuh"

class fw_kernel
{
  public:
    FW_DEVICE explicit fw_kernel(const fw_probe &)
    {
    }
    fw_kernel(const fw_kernel &) = delete;
};

namespace fw_device
{

struct unused_name {
    template <size_t bytes> FW_DEVICE unused_name(fw_kernel &, const char (&)[bytes])
    {
    }
    unused_name(const unused_name &) = delete;
};

} // namespace fw_device

class fw_phase : fw_device::unused_name
{
  public:
    using unused_name::unused_name;
};

class fw_lanes : fw_device::unused_name
{
  public:
    using unused_name::unused_name;

    FW_DEVICE void mark()
    {
    }
};

class fw_counter : fw_device::unused_name
{
  public:
    using unused_name::unused_name;

    FW_DEVICE void add(int64_t)
    {
    }

    FW_DEVICE void set(int64_t)
    {
    }
};

template <typename T> FW_DEVICE void fw_kernel_await(const T &)
{
}

#define FW_PHASE_BEGIN(phase) {
#define FW_PHASE_END(phase) }
#define FW_INSTRUMENTED(...)

#endif
