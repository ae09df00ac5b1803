find_package(OpenMP QUIET COMPONENTS C)
include_directories(../..)

fw_add_test(regions_tree test_tree.c LIBRARIES fake_clock)
fw_add_test(regions_misuse test_misuse.c)
fw_add_test(regions_model test_model.c LIBRARIES fake_clock)
fw_add_test(regions_threads test_threads.c LIBRARIES fake_clock)
fw_add_test(regions_thread_age test_thread_age.c)
if(OpenMP_C_FOUND)
  fw_add_test(regions_teams test_teams.c LIBRARIES fake_clock OpenMP::OpenMP_C)
  fw_add_test(regions_random_threads test_random_threads.c LIBRARIES fake_clock OpenMP::OpenMP_C)
  set_tests_properties(regions_teams regions_random_threads
                       PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)
endif()
fw_add_test(regions_races test_races.c LIBRARIES test_gpu fake_cuda)
fw_add_test(regions_merge test_merge.c LIBRARIES flopwatch_reduce_objects)
fw_add_fake_and_gpu_test(regions_spans test_gpu.c)
fw_add_test(regions_traced_gpu test_traced.c GPU LIBRARIES test_gpu)
if(TARGET fake_cupti)
  fw_add_test(regions_traced test_traced.c LIBRARIES test_gpu fake_clock fake_cuda fake_cupti)
  fw_add_test(regions_races_traced test_races.c LIBRARIES test_gpu fake_cuda fake_cupti)
endif()
fw_add_test(regions_span_cost test_gpu_cost.c LIBRARIES test_gpu fake_clock fake_cuda)

add_executable(test_regions_disabled test_disabled.c)
target_include_directories(test_regions_disabled PRIVATE ${PROJECT_SOURCE_DIR}/include)
add_test(NAME regions_disabled COMMAND test_regions_disabled)

if(FW_HAVE_FORTRAN)
  add_executable(test_regions_fortran test_fortran.f90)
  target_link_libraries(test_regions_fortran PRIVATE fortran_checks flopwatch::fortran test_gpu
                                                     fake_clock fake_cuda)
  target_include_directories(test_regions_fortran PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/../fortran)
  add_test(NAME regions_fortran COMMAND test_regions_fortran)
endif()

if(NOT Python3_FOUND)
  return()
endif()

add_executable(region_scenario scenario.c)
target_link_libraries(region_scenario PRIVATE flopwatch test_gpu)
add_executable(region_scenario_fake scenario.c)
target_link_libraries(region_scenario_fake PRIVATE flopwatch test_gpu fake_clock fake_cuda)
add_executable(region_unloading unloading.c)
target_link_libraries(region_unloading PRIVATE Threads::Threads ${CMAKE_DL_LIBS})

get_target_property(nvtx_folder flopwatch FW_NVTX_FOLDER)
set(nvtx_tool "")
if(nvtx_folder)
  add_library(region_nvtx_tool MODULE nvtx_tool.c)
  target_include_directories(region_nvtx_tool SYSTEM PRIVATE ${nvtx_folder})
  set(nvtx_tool $<TARGET_FILE:region_nvtx_tool>)
endif()

set(scenario ENVIRONMENT SCENARIO=$<TARGET_FILE:region_scenario>)
fw_add_python_test(regions_output test_programs.Output ${scenario} NVTX_TOOL=${nvtx_tool})
fw_add_python_test(regions_life test_programs.Life ${scenario}
                   UNLOADING=$<TARGET_FILE:region_unloading>
                   LIBRARY=$<$<BOOL:${FLOPWATCH_SHARED}>:$<TARGET_FILE:flopwatch>>)
fw_add_python_test(regions_streams test_programs.Gpu
                   ENVIRONMENT SCENARIO=$<TARGET_FILE:region_scenario_fake> EXACT=1)
fw_add_python_test(regions_streams_gpu test_programs.Gpu GPU ${scenario} FLOPWATCH_GPU=events)
fw_add_python_test(regions_tracks_gpu test_programs.Traced GPU ${scenario})
if(TARGET fake_cupti)
  add_executable(region_scenario_traced scenario.c)
  target_link_libraries(region_scenario_traced PRIVATE flopwatch test_gpu fake_clock fake_cuda
                                                       fake_cupti)
  fw_add_python_test(regions_tracks test_programs.Traced
                     ENVIRONMENT SCENARIO=$<TARGET_FILE:region_scenario_traced>)
endif()

if(FW_HAVE_MPI AND MPIEXEC_EXECUTABLE)
  add_executable(region_ranks ranks.c)
  target_link_libraries(region_ranks PRIVATE flopwatch::mpi)
  set(mpi ENVIRONMENT "LAUNCHER='${MPIEXEC_EXECUTABLE}' ${MPIEXEC_NUMPROC_FLAG}")
  fw_add_python_test(regions_mpi test_programs.Mpi ${mpi} RANKS=$<TARGET_FILE:region_ranks>)
  foreach(solver example_solver example_solver_cublas)
    fw_add_python_test(${solver} test_programs.Solver ${mpi}
                       SOLVER=$<$<TARGET_EXISTS:${solver}>:$<TARGET_FILE:${solver}>>)
    set_tests_properties(${solver} PROPERTIES DISABLED $<NOT:$<TARGET_EXISTS:${solver}>>)
  endforeach()
  fw_needs_gpu(example_solver_cublas)
endif()
