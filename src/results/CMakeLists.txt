target_sources(flopwatch_common_objects PRIVATE
  record.c record_merge.c key_index.c path_index.c results.c merge.c machine.c
  breakdown.c case.c case_measurement.c case_repeats.c
  region.c region_merge.c region_walk.c
  gpu.c count.c readable_name.c
  kernel.c verdict.c)
add_subdirectory(machine)
add_subdirectory(write)
if(FLOPWATCH_PROGRAMS)
  add_subdirectory(read)
endif()
