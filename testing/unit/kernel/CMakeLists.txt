fw_add_test(kernel_records test_records.c)

add_executable(test_kernel_disabled test_disabled.c)
target_include_directories(test_kernel_disabled PRIVATE ${PROJECT_SOURCE_DIR}/include)
add_test(NAME kernel_disabled COMMAND test_kernel_disabled)

function(add_fortran_kernel_test name)
  add_executable(test_${name} test_fortran.F90)
  target_link_libraries(test_${name} PRIVATE flopwatch::fortran ${ARGN})
  add_test(NAME ${name} COMMAND test_${name})
endfunction()

if(FW_HAVE_FORTRAN)
  add_fortran_kernel_test(kernel_fortran)
endif()
if(FW_HAVE_JANSSON)
  fw_add_test(kernel_host test_host.c collected.c
              LIBRARIES PkgConfig::jansson test_gpu fake_clock fake_cuda)
endif()
if(NOT FW_HAVE_CUDA)
  return()
endif()

foreach(architecture sm_75 sm_90)
  add_test(NAME kernel_same_code_${architecture}
           COMMAND ${CMAKE_COMMAND} -DNVCC=${CMAKE_CUDA_COMPILER} -DREADELF=${CMAKE_READELF}
                   -DARCHITECTURE=${architecture} -DINCLUDE=${PROJECT_SOURCE_DIR}/include
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/same_code.cmake)
endforeach()

add_library(kernel_other_file STATIC other_file.cu)
target_link_libraries(kernel_other_file PRIVATE flopwatch CUDA::cudart)
if(FW_HAVE_FORTRAN)
  add_fortran_kernel_test(kernel_fortran_gpu kernel_other_file)
  target_compile_definitions(test_kernel_fortran_gpu PRIVATE WITH_KERNEL)
  set_target_properties(test_kernel_fortran_gpu PROPERTIES LINKER_LANGUAGE Fortran)
  fw_needs_gpu(kernel_fortran_gpu)
endif()
if(FW_HAVE_JANSSON)
  foreach(area phases barriers sampling counts launches)
    fw_add_test(kernel_${area}_gpu test_${area}.cu collected.c GPU
                LIBRARIES kernel_other_file PkgConfig::jansson)
  endforeach()
endif()
