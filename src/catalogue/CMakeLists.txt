target_sources(flopwatch_common_objects PRIVATE call.c counts.c flops.c names.c
                                                nominal_counts.c operand.c shapes.c)

# For the programs only, which are POSIX.
add_library(flopwatch_blas_library STATIC EXCLUDE_FROM_ALL library.c)
target_include_directories(flopwatch_blas_library PUBLIC ..)
target_link_libraries(flopwatch_blas_library PRIVATE ${CMAKE_DL_LIBS})
