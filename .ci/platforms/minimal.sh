#!/usr/bin/env bash
# A build with only a C compiler and a LAPACK: no CUDA Toolkit, Fortran, MPI, jansson or libdw.
# shellcheck source=.ci/clients.sh
source "$(dirname "$0")/../clients.sh"

install_build installed -DFLOPWATCH_{FORTRAN,MPI,JANSSON,LIBDW}=OFF
quietly installed/bin/lapack_bench dgetrf -n 64 --json bench.json
expect_json bench.json '.cases[0] | .status == "ok" and .backend == "cpu"'

# A Fortran project still gets the module, from its installed source.
build_clients found -DCMAKE_PREFIX_PATH="$scratch/installed"
run_clients found
expect_text "$(cmake -S clients -B mpi -DCMAKE_PREFIX_PATH="$scratch/installed" -DWITH_MPI=ON 2>&1)" \
    'Its components are'
