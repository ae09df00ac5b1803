#include "program/cluster/cluster.h"

#include "common/usage.h"

int fw_check_cluster(const fw_bench_options *options)
{
    (void)options;
    fw_refuse(
        "a launcher started this program, but the cluster check was not built: it needs MPI and "
        "jansson. --alone runs without it");
}
