add_subdirectory(common)
add_subdirectory(preload)
add_subdirectory(flopwatch)
