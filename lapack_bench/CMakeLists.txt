if(NOT FW_HAVE_LAPACK)
  return()
endif()

add_subdirectory(engine)
add_subdirectory(backends/cpu)
add_subdirectory(backends/cuda)
add_subdirectory(driver)
add_subdirectory(program)
