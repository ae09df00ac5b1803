#!/usr/bin/env bash
# The README's test command, with warnings as errors in every language.
# shellcheck source=.ci/common.sh
source "$(dirname "$0")/common.sh"

# Beyond make and ninja: OpenBLAS, which `deps` leaves out where there is another BLAS, and what some
# tests use if they find it: libraries to compare, programs to profile, locales, a second MPI, a
# compiler for offloading and a browser.
need_packages make ninja-build libopenblas-dev libblas3 liblapack3 libblis4-pthread \
    libopenblas64-0-pthread python3-numpy python3-scipy octave locales liblapacke-dev libfftw3-dev \
    libscalapack-openmpi-dev mpich libmpich-dev gcc-offload-nvptx chromium

strict_make deps test
