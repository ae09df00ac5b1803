target_sources(flopwatch-preload PRIVATE
  library.c loading.c object.c rebind.c route.c symbols.c ${processor}.c)

# A library, since a test compares the entries with the vendors' headers.
add_library(flopwatch_entries STATIC entries.c)
target_include_directories(flopwatch_entries PUBLIC ../..)
target_link_libraries(flopwatch_entries PUBLIC flopwatch_common)
target_link_libraries(flopwatch-preload PRIVATE flopwatch_entries flopwatch_blas_library)
