target_sources(flopwatch PRIVATE probes.c process.c settings.c platform_posix.c)
add_subdirectory(record)
add_subdirectory(gpu)
add_subdirectory(report)
add_subdirectory(job)

# NVTX is only headers. Without them the regions do not show in Nsight.
set(nvtx_folder "")
if(FLOPWATCH_CUDA OR NOT DEFINED FLOPWATCH_CUDA)
  find_path(FLOPWATCH_NVTX_INCLUDE_DIR nvtx3/nvToolsExt.h
            HINTS ${CUDAToolkit_INCLUDE_DIRS} ${CUDAToolkit_ROOT}/include
            PATHS /usr/local/cuda/include)
  mark_as_advanced(FLOPWATCH_NVTX_INCLUDE_DIR)
  set(nvtx_folder ${FLOPWATCH_NVTX_INCLUDE_DIR})
endif()
if(nvtx_folder)
  target_sources(flopwatch PRIVATE nvtx.c)
  target_include_directories(flopwatch SYSTEM PRIVATE ${nvtx_folder})
  set_property(TARGET flopwatch PROPERTY FW_NVTX_FOLDER ${nvtx_folder})
else()
  target_sources(flopwatch PRIVATE nvtx_none.c)
endif()

# The regions of a plug-in that is unloaded, and loaded again, belong in the one report at exit.
if(FLOPWATCH_SHARED AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(flopwatch PRIVATE LINKER:-z,nodelete)
endif()
