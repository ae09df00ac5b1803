#!/usr/bin/env bash
# Everything compiles and links with CUDA 12, and the programs then start on a machine without a GPU.
# shellcheck source=.ci/clients.sh
source "$(dirname "$0")/../clients.sh"

need_conda cuda-12 cuda-version=12.4 cuda-nvcc-impl cuda-{cudart,cupti,nvtx}-dev lib{cublas,cusolver,cufft}-dev
flags="-DFLOPWATCH_WERROR=ON -DFLOPWATCH_CUDA=ON -DFLOPWATCH_MPI=OFF -DCMAKE_BUILD_TYPE=Debug"
said=$(make -C "$root" all install BUILD="$scratch/build" prefix="$scratch/installed" \
    CUDADIR="$tools/cuda-12" CMAKE_FLAGS="$flags" 2>&1) || fail "$said"
expect_text "$said" 'CUDA compiler identification is NVIDIA 12'
quietly build/testing/testing_dgemm -n 64
quietly installed/bin/lapack_bench dgemm -n 64
