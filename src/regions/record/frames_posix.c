#include "regions/platform.h"
#include "regions/record/openmp.h"

#include <dlfcn.h>

int fw_frames_in_library_of(void *function)
{
    enum { MOST_FRAMES = 128 };
    void *frames[MOST_FRAMES];
    Dl_info library, place;
    int (*const trace_back)(void **, int) = fw_program_symbol("backtrace"); /* musl has none */
    if (!trace_back || !dladdr(function, &library))
        return 0;
    /* dladdr() searches a library's symbols, so it is asked only about frames that are near. */
    const uintptr_t largest_library = 1 << 21;
    int count = 0;
    for (int i = trace_back(frames, MOST_FRAMES); i-- > 0;)
        count += (uintptr_t)frames[i] - (uintptr_t)library.dli_fbase < largest_library &&
                 dladdr(frames[i], &place) && place.dli_fbase == library.dli_fbase;
    return count;
}
