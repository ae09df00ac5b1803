/* The timers that Fortran calls without a module, in every compiler's spelling. They are weak for
 * the reason that MAGMA's C timers are. */
#include "base/linkage.h"
#include "flopwatch/magma.h"
#include "flopwatch/timers.h"

#define FORTRAN_SPELLING(name, function)                                                           \
    FW_API FW_REPLACEABLE __typeof__(function) name __attribute__((alias(#function)))

#define FORTRAN_EXTERNAL(lower, upper, function)                                                   \
    FORTRAN_SPELLING(lower, function);                                                             \
    FORTRAN_SPELLING(lower##_, function);                                                          \
    FORTRAN_SPELLING(lower##__, function);                                                         \
    FORTRAN_SPELLING(upper, function)

static void external_wtime(double *seconds)
{
    *seconds = fw_sync_wtime();
}
FORTRAN_EXTERNAL(wtime_f, WTIME_F, external_wtime);

static void external_magma_wtime(double *seconds)
{
    *seconds = magma_wtime();
}
FORTRAN_EXTERNAL(magma_wtime_f, MAGMA_WTIME_F, external_magma_wtime);
FORTRAN_EXTERNAL(magmaf_wtime, MAGMAF_WTIME, external_magma_wtime);

static void external_gettime(unsigned stamp[2])
{
    const magma_timestr_t now = get_current_time();
    stamp[0] = now.sec;
    stamp[1] = now.usec;
}
FORTRAN_EXTERNAL(magma_gettime_f, MAGMA_GETTIME_F, external_gettime);

static void external_timer_value(const unsigned start[2], const unsigned end[2],
                                 double *milliseconds)
{
    *milliseconds =
        GetTimerValue((magma_timestr_t){start[0], start[1]}, (magma_timestr_t){end[0], end[1]});
}
FORTRAN_EXTERNAL(magma_gettimervalue_f, MAGMA_GETTIMERVALUE_F, external_timer_value);
