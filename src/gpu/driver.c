#include "gpu/driver.h"

#include "base/dynamic.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

#ifdef _WIN32
#define CUDA_DRIVER_FILE "nvcuda.dll"
#else
#define CUDA_DRIVER_FILE "libcuda.so.1"
#endif

/* Looked for once. The flag spares the timers the call to pthread_once. */
static fw_cuda_driver driver_functions;
static const fw_cuda_driver *loaded_driver;
static pthread_once_t driver_once = PTHREAD_ONCE_INIT;
static atomic_bool driver_sought;

static int not_in_this_driver(void)
{
    return FW_CUDA_NOT_SUPPORTED;
}

static void *driver_function(void *library, const char *name)
{
    void *function = fw_dynamic_symbol(library, name);
    return function ? function : (void *)not_in_this_driver;
}

static void load_driver(void)
{
    void *library = fw_dynamic_open(CUDA_DRIVER_FILE);
    if (library) {
#define RESOLVE(field, name, parameters) driver_functions.field = driver_function(library, #name);
        FW_CUDA_FUNCTIONS(RESOLVE)
#undef RESOLVE
        /* From CUDA 12.8. It skips a slow search for errors, which the wait before it made. */
        void *quick_elapsed = fw_dynamic_symbol(library, "cuEventElapsedTime_v2");
        if (quick_elapsed)
            driver_functions.event_elapsed = quick_elapsed;
        loaded_driver = &driver_functions;
    }
    driver_sought = true;
}

const fw_cuda_driver *fw_cuda(void)
{
    if (!atomic_load_explicit(&driver_sought, memory_order_acquire))
        pthread_once(&driver_once, load_driver);
    return loaded_driver;
}
