# What tests link: fake_clock, fake_cuda (a libcuda.so.1 in a folder of its own) and test_gpu.
include_directories(.. ${PROJECT_SOURCE_DIR}/src)

add_library(fake_clock OBJECT fake_clock.c)

add_library(fake_cuda SHARED fake_cuda/model.c fake_cuda/contexts.c fake_cuda/streams.c)
target_link_libraries(fake_cuda PRIVATE Threads::Threads)
set_target_properties(fake_cuda PROPERTIES OUTPUT_NAME cuda SOVERSION 1
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/fake)
# No test calls it directly, and it must win over a real driver on LD_LIBRARY_PATH.
target_link_options(fake_cuda INTERFACE LINKER:--no-as-needed LINKER:--disable-new-dtags)

# A test that also links fake_cupti is traced. It is built on CUPTI's own headers.
find_path(FLOPWATCH_CUPTI_INCLUDE_DIR cupti.h HINTS ${CUDAToolkit_INCLUDE_DIRS}
          ${CUDAToolkit_TARGET_DIR}/extras/CUPTI/include NO_DEFAULT_PATH)
mark_as_advanced(FLOPWATCH_CUPTI_INCLUDE_DIR)
if(FW_HAVE_CUDA AND FLOPWATCH_CUPTI_INCLUDE_DIR)
  add_library(fake_cupti SHARED fake_cupti.c)
  if(EXISTS ${FLOPWATCH_CUPTI_INCLUDE_DIR}/cupti_range_profiler.h) # from CUDA 12.6
    target_sources(fake_cupti PRIVATE fake_profiler.c)
    # Its headers are C, but one includes <string>.
    file(GENERATE OUTPUT stand_ins/string CONTENT "")
    target_include_directories(fake_cupti SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/stand_ins)
  endif()
  target_include_directories(fake_cupti SYSTEM PUBLIC ${FLOPWATCH_CUPTI_INCLUDE_DIR}
                                                      ${CUDAToolkit_INCLUDE_DIRS})
  target_link_libraries(fake_cupti PUBLIC fake_cuda PRIVATE Threads::Threads)
  set_target_properties(fake_cupti PROPERTIES OUTPUT_NAME cupti SOVERSION 13
                        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/fake)
  # Ahead of the Toolkit's folder, which has the real one.
  target_link_options(fake_cupti INTERFACE LINKER:-rpath,$<TARGET_FILE_DIR:fake_cupti>)
endif()

add_library(test_gpu STATIC gpu.c)
target_link_libraries(test_gpu PUBLIC flopwatch_common PRIVATE flopwatch_driver_objects)
