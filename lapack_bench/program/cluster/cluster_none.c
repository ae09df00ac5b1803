#include "program/cluster/cluster.h"

#include "common/usage.h"

int fw_check_cluster(const fw_options *options, int argc, char **argv)
{
    (void)options, (void)argc, (void)argv;
    fw_refuse("this is one of several ranks, but the cluster check was not built: it needs MPI and "
              "jansson. --alone runs without it");
}
