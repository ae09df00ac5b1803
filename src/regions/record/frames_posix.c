#include "regions/platform.h"
#include "regions/record/openmp.h"

#include <dlfcn.h>

int fw_innermost_frames_in(void *function, const char *names[FW_MOST_FRAMES])
{
    void *frames[FW_MOST_FRAMES];
    Dl_info library, place;
    int (*const trace_back)(void **, int) = fw_program_symbol("backtrace"); /* musl has none */
    if (!trace_back || !dladdr(function, &library))
        return 0;
    /* dladdr() searches a library's symbols, so it is asked only about frames that are near. */
    const uintptr_t largest_library = 1 << 22;
    int count = 0;
    for (int i = 0, depth = trace_back(frames, FW_MOST_FRAMES); i < depth; i++) {
        if ((uintptr_t)frames[i] - (uintptr_t)library.dli_fbase < largest_library &&
            dladdr(frames[i], &place) && place.dli_fbase == library.dli_fbase)
            names[count++] = place.dli_sname;
        else if (count > 0)
            break;
    }
    return count;
}
