# The library is made of parts, since the programs link some of them as well:
#   common         what has no state. The library hides its symbols.
#   clock, driver  the counter and the CUDA driver's entry points. The profiler has its own copy.
# Whatever else has state lives in the library alone.
set(parts flopwatch_common_objects flopwatch_clock_objects flopwatch_driver_objects)
set(FW_LIBRARY_PARTS ${parts} PARENT_SCOPE)
fw_add_library(flopwatch)
foreach(part IN LISTS parts)
  add_library(${part} OBJECT)
  target_include_directories(${part} PRIVATE . ../include)
  target_sources(flopwatch PRIVATE $<TARGET_OBJECTS:${part}>)
endforeach()
add_library(flopwatch_common STATIC $<TARGET_OBJECTS:flopwatch_common_objects>)

target_include_directories(flopwatch_common INTERFACE . ../include)
target_include_directories(flopwatch PRIVATE .
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(flopwatch_common INTERFACE ${FW_SYSTEM_LIBRARIES})
target_link_libraries(flopwatch PRIVATE ${FW_SYSTEM_LIBRARIES})

add_subdirectory(base)
add_subdirectory(base/safe)
add_subdirectory(catalogue)
add_subdirectory(results)
add_subdirectory(clock)
add_subdirectory(gpu)
add_subdirectory(magma)
add_subdirectory(measure)
add_subdirectory(regions)
add_subdirectory(kernel)
add_subdirectory(../fortran ${PROJECT_BINARY_DIR}/fortran)
add_subdirectory(mpi)

# Each *_posix.c has a twin for Windows.
if(WIN32)
  foreach(target IN ITEMS flopwatch ${parts})
    get_target_property(sources ${target} SOURCES)
    list(TRANSFORM sources REPLACE "_posix\\.c$" "_windows.c")
    set_property(TARGET ${target} PROPERTY SOURCES ${sources})
    target_compile_definitions(${target} PRIVATE $<$<BOOL:${FLOPWATCH_SHARED}>:FW_BUILDING_DLL>)
  endforeach()
endif()

add_custom_target(flopwatch_libraries)
foreach(library IN ITEMS flopwatch flopwatch-fortran flopwatch-mpi)
  if(TARGET ${library})
    add_dependencies(flopwatch_libraries ${library})
  endif()
endforeach()
