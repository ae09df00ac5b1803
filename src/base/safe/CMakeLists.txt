target_sources(flopwatch_common_objects PRIVATE heap_posix.c section_posix.c streams_posix.c)

# By a forced header, so that no source can forget it.
if(NOT WIN32)
  foreach(target IN ITEMS flopwatch flopwatch_common_objects)
    target_compile_options(${target} PRIVATE
      "SHELL:-include \"${CMAKE_CURRENT_SOURCE_DIR}/substitutes.h\"")
  endforeach()
endif()
