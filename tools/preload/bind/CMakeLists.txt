target_sources(flopwatch-preload PRIVATE
  library.c loading.c object.c rebind.c route.c ${processor}.c)

# A library, since the program and the tests also ask what a symbol is.
add_library(flopwatch_entries STATIC entries.c symbols.c)
target_include_directories(flopwatch_entries PUBLIC ../..)
target_link_libraries(flopwatch_entries PUBLIC flopwatch_common)
target_link_libraries(flopwatch-preload PRIVATE flopwatch_entries flopwatch_blas_library)
