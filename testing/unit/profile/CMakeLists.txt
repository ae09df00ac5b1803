if(NOT Python3_FOUND OR NOT TARGET flopwatch-preload)
  return()
endif()
include_directories(${PROJECT_SOURCE_DIR}/testing)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# Three BLAS libraries with the same symbols, the third with 64-bit integers, and a plug-in for each.
foreach(id 1 2 3)
  add_library(mock_blas${id} SHARED mock_blas.c)
  target_compile_definitions(mock_blas${id} PRIVATE MOCK_ID=${id})
  target_compile_options(mock_blas${id} PRIVATE -fsemantic-interposition)
  target_link_libraries(mock_blas${id} PRIVATE Threads::Threads)
  add_library(plugin${id} SHARED plugin.c)
  target_link_libraries(plugin${id} PRIVATE mock_blas${id})
endforeach()
target_compile_definitions(mock_blas3 PUBLIC MOCK_INTEGER=int64_t)
target_link_options(plugin2 PRIVATE LINKER:-z,now,-z,relro)

# It is loaded with the second library before the first plug-in, which then gets that one.
add_library(plugin_bundle SHARED plugin_bundle.c)
target_link_options(plugin_bundle PRIVATE LINKER:--no-as-needed)
target_link_libraries(plugin_bundle PRIVATE plugin1 mock_blas2)

add_library(timed_plugin SHARED timed_plugin.c $<TARGET_OBJECTS:flopwatch>)
target_include_directories(timed_plugin PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(timed_plugin PRIVATE mock_blas1 ${FW_LIBRARY_PARTS} ${FW_SYSTEM_LIBRARIES})

add_executable(loader_program loader_program.c)
target_link_libraries(loader_program PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(loader_program PROPERTIES BUILD_RPATH ${CMAKE_CURRENT_BINARY_DIR})

foreach(name host_program fixed_program timed_program)
  add_executable(${name} host_program.c)
  target_link_libraries(${name} PRIVATE mock_blas1 Threads::Threads m)
endforeach()
set_target_properties(fixed_program PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_compile_options(fixed_program PRIVATE -fno-pie)
target_link_options(fixed_program PRIVATE -no-pie)
target_link_libraries(timed_program PRIVATE fake_clock ${CMAKE_DL_LIBS})

add_executable(built_in_program host_program.c mock_blas.c)
target_compile_definitions(built_in_program PRIVATE MOCK_ID=1)
target_link_libraries(built_in_program PRIVATE Threads::Threads m)

add_library(mock_cublas SHARED mock_cublas.c)
add_executable(device_program device_program.c)
target_link_libraries(device_program PRIVATE mock_cublas test_gpu fake_clock fake_cuda
                                             Threads::Threads)
if(FW_HAVE_JANSSON)
  add_executable(regions_program regions_program.c)
  target_link_libraries(regions_program PRIVATE flopwatch mock_blas1 mock_cublas test_gpu fake_clock
                                                fake_cuda)
endif()

add_executable(list_entries list_entries.c)
target_link_libraries(list_entries PRIVATE flopwatch_entries)

set(parts host loading libraries command device foreign prototypes)
if(TARGET fake_cupti AND FW_HAVE_JANSSON)
  add_executable(traced_program traced_program.c)
  target_link_libraries(traced_program PRIVATE mock_cublas test_gpu fake_cuda fake_cupti m)
  list(APPEND parts traced)
endif()
if(FW_HAVE_CUDA)
  add_executable(cuda_program cuda_program.c)
  target_link_libraries(cuda_program PRIVATE CUDA::cublas CUDA::cublasLt CUDA::cusolver CUDA::cudart)
  find_path(FW_CUBLAS_HEADERS cublas_api.h HINTS ${CUDAToolkit_INCLUDE_DIRS})
  list(APPEND parts real_gpu)
endif()
foreach(part IN LISTS parts)
  fw_add_python_test(profile_${part} test_${part}
                     ENVIRONMENT FLOPWATCH_PROGRAM=$<TARGET_FILE:flopwatch_program>
                                 TEST_PROGRAMS=${CMAKE_CURRENT_BINARY_DIR}
                                 TEST_C_COMPILER=${CMAKE_C_COMPILER}
                                 TEST_CUDA_HEADERS=${FW_CUBLAS_HEADERS})
endforeach()
if(FW_HAVE_CUDA)
  fw_needs_gpu(profile_real_gpu)
endif()
