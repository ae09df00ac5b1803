# The library that `flopwatch profile` preloads. It needs Linux's dynamic linker, and a trampoline for
# the processor.
set(processor ${CMAKE_SYSTEM_PROCESSOR})
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/bind/${processor}.c)
  message(STATUS "flopwatch profile: not built for ${CMAKE_SYSTEM_NAME} on ${processor}")
  return()
endif()

add_library(flopwatch-preload MODULE)
add_subdirectory(bind)
add_subdirectory(interfaces)
add_subdirectory(record)
add_subdirectory(sample)
target_include_directories(flopwatch-preload PRIVATE ..)
target_link_libraries(flopwatch-preload PRIVATE flopwatch_clock_objects flopwatch_driver_objects
                                                flopwatch_common)
target_link_options(flopwatch-preload PRIVATE LINKER:-z,initfirst,-z,now
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# The compiler must see the trampoline's assembly and its callers apart.
set_target_properties(flopwatch-preload PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
install(TARGETS flopwatch-preload LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
add_dependencies(flopwatch_installed flopwatch-preload)

# It times GPU calls with a shared libflopwatch, so a static build makes one for it.
set(library flopwatch)
if(NOT FLOPWATCH_SHARED)
  set(library flopwatch-preload-timers)
  add_library(${library} SHARED $<TARGET_OBJECTS:flopwatch>)
  target_link_libraries(${library} PRIVATE ${FW_LIBRARY_PARTS} ${FW_SYSTEM_LIBRARIES})
  install(TARGETS ${library} LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
endif()
add_dependencies(flopwatch-preload ${library})
target_compile_definitions(flopwatch-preload PRIVATE FW_PROCESSOR_HEADER="preload/bind/${processor}.h"
                           FW_LIBRARY_SONAME="$<TARGET_SONAME_FILE_NAME:${library}>")
