#include "regions/job/signals.h"

#include "regions/report/report.h"

#include <windows.h>

/* It runs on a thread of its own. A program's handler that deals with the event comes first if it
 * was set later; one that was set earlier may keep the process alive, so this is a snapshot. */
static BOOL WINAPI on_console_event(DWORD event)
{
    (void)event;
    fw_report_snapshot(false);
    return FALSE;
}

void fw_signals_start_rank(void)
{
}

void fw_signals_start(void)
{
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

void fw_signals_protect_thread(void)
{
}

void fw_signals_finish(void)
{
    SetConsoleCtrlHandler(on_console_event, FALSE);
}
