# What the programs share and the library must not hold, since it ends the process.
add_library(flopwatch_usage STATIC options.c outputs.c status_line.c usage.c)
target_include_directories(flopwatch_usage PUBLIC ..)
target_link_libraries(flopwatch_usage PUBLIC flopwatch_common)
