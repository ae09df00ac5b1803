/* Has gnuplot draw a figure. */
#include "commands.h"
#include "plot/figure.h"
#include "process.h"

#include <errno.h>
#include <unistd.h>

fw_drawing fw_draw(const fw_figure *figure, fw_picture picture, FILE **drawn)
{
    static char program[] = "gnuplot", no_start_up_file[] = "--default-settings";
    FILE *script = fw_temporary_file();
    fw_write_script(script, figure, picture, NULL);
    if (fflush(script) != 0 || fseek(script, 0, SEEK_SET) != 0)
        fw_need_written("a temporary file", errno);
    *drawn = fw_temporary_file();
    pid_t process;
    int error = fw_start_process((char *[]){program, no_start_up_file, NULL},
                                 (int[]){fileno(script), fileno(*drawn), STDERR_FILENO}, &process);
    fclose(script);
    if (!error && fw_wait_for_process(process) == 0 && lseek(fileno(*drawn), 0, SEEK_END) > 0 &&
        fseek(*drawn, 0, SEEK_SET) == 0)
        return FW_DRAWN;
    fclose(*drawn);
    return error ? FW_NO_GNUPLOT : FW_GNUPLOT_FAILED;
}
