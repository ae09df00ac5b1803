# What tests link: fake_clock, fake_cuda (a libcuda.so.1 in a folder of its own) and test_gpu.
include_directories(.. ${PROJECT_SOURCE_DIR}/src)

add_library(fake_clock OBJECT fake_clock.c)

add_library(fake_cuda SHARED fake_cuda/model.c fake_cuda/contexts.c fake_cuda/streams.c)
target_link_libraries(fake_cuda PRIVATE Threads::Threads)
set_target_properties(fake_cuda PROPERTIES OUTPUT_NAME cuda SOVERSION 1
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/fake)
# No test calls it directly, and it must win over a real driver on LD_LIBRARY_PATH.
target_link_options(fake_cuda INTERFACE LINKER:--no-as-needed LINKER:--disable-new-dtags)

add_library(test_gpu STATIC gpu.c)
target_link_libraries(test_gpu PUBLIC flopwatch_common PRIVATE flopwatch_driver_objects)
