#include "regions/record/openmp.h"

#include <windows.h>

int fw_frames_in_library_of(void *function)
{
    enum { MOST_FRAMES = 128 };
    void *frames[MOST_FRAMES], *library, *place;
    if (!RtlPcToFileHeader(function, &library))
        return 0;
    int count = 0;
    for (int i = CaptureStackBackTrace(0, MOST_FRAMES, frames, NULL); i-- > 0;)
        count += RtlPcToFileHeader(frames[i], &place) == library;
    return count;
}
