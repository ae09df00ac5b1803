#include "results/read/reader.h"

bool fw_parse_results(const char *name, const char *bytes, size_t size, fw_results *results,
                      fw_read_error *error)
{
    (void)bytes;
    (void)size;
    fw_results_init(results);
    return fw_read_refuse(error, name,
                          "this flopwatch was built without jansson, so it cannot read results "
                          "files: install libjansson-dev and build it again");
}
