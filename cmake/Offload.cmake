# FW_GCC_OFFLOAD_FLAGS: what GCC needs to compile OpenACC and OpenMP for NVIDIA GPUs, if it can
# (Debian's gcc-offload-nvptx). ptxas is skipped, since CUDA 13's refuses GCC's runtime for sm_30.
set(FW_GCC_OFFLOAD_FLAGS "")
if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 12
   AND NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize")
  execute_process(COMMAND ${CMAKE_C_COMPILER} -print-prog-name=accel/nvptx-none/mkoffload
                  OUTPUT_VARIABLE mkoffload OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(IS_ABSOLUTE "${mkoffload}")
    set(FW_GCC_OFFLOAD_FLAGS -foffload=nvptx-none -foffload-options=-misa=sm_80
        -foffload-options=-Wa,--no-verify -fcf-protection=none -fno-stack-protector -no-pie)
  endif()
endif()
