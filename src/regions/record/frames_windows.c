#include "regions/record/openmp.h"

#include <windows.h>

int fw_innermost_frames_in(void *function, const char *names[FW_MOST_FRAMES])
{
    void *frames[FW_MOST_FRAMES], *library, *place;
    if (!RtlPcToFileHeader(function, &library))
        return 0;
    int count = 0;
    for (int i = 0, depth = CaptureStackBackTrace(0, FW_MOST_FRAMES, frames, NULL); i < depth;
         i++) {
        if (RtlPcToFileHeader(frames[i], &place) == library)
            names[count++] = NULL;
        else if (count > 0)
            break;
    }
    return count;
}
