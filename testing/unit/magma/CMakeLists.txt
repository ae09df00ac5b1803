if(NOT FW_HAVE_CMOCKA)
  return()
endif()

# The library's own objects as an archive, whichever way it was built.
add_library(flopwatch_archive STATIC $<TARGET_OBJECTS:flopwatch>)
set_target_properties(flopwatch_archive PROPERTIES LINKER_LANGUAGE C)
target_link_libraries(flopwatch_archive INTERFACE m PRIVATE ${FW_LIBRARY_PARTS})

foreach(kind STATIC SHARED)
  string(TOLOWER mock_magma_${kind} mock)
  add_library(${mock} ${kind} mock_timers.c mock_queues.c)
  foreach(ours flopwatch flopwatch_archive)
    # By file name, since CMake would move the target to the end of the link line.
    fw_add_test(${ours}_before_${mock} test_beside_magma.c
                LIBRARIES $<TARGET_FILE:${ours}> ${mock} test_gpu fake_clock fake_cuda)
    add_dependencies(test_${ours}_before_${mock} ${ours})
  endforeach()
endforeach()
fw_add_test(own_wtime test_own_wtime.c LIBRARIES flopwatch_archive)

foreach(language C CXX)
  string(REPLACE CXX c++ dialect ${language})
  string(TOLOWER ${dialect} dialect)
  if(NOT CMAKE_${language}_COMPILER_LOADED)
    continue()
  endif()
  foreach(order FIRST SECOND ABSENT)
    add_test(NAME magma_header_${language}_${order}
             COMMAND ${CMAKE_${language}_COMPILER} -x ${dialect} -DMAGMA_${order} -fsyntax-only
                     -Wall -Wextra -Werror -I${PROJECT_SOURCE_DIR}/include
                     ${CMAKE_CURRENT_SOURCE_DIR}/header_order.c)
  endforeach()
endforeach()
