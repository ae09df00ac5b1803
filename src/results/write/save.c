#include "results/write/save.h"

#include <errno.h>

int fw_save_results(const char *path, fw_results_writer *writer, const fw_results *results)
{
    fw_file file;
    int error = fw_file_open(&file, path);
    if (error)
        return error;
    if (writer(file.stream, results))
        return fw_file_commit(&file);
    fw_file_discard(&file);
    return ENOMEM;
}
