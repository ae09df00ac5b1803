# Its signal handler is unknown to the sanitizers, and may interrupt their own code.
add_library(flopwatch_sampler OBJECT ring_writer.c sample_signal.c sampler.c threads.c)
target_include_directories(flopwatch_sampler PRIVATE ../..)
target_compile_options(flopwatch_sampler PRIVATE -fno-sanitize=all)
target_compile_definitions(flopwatch_sampler PRIVATE
                           FW_PROCESSOR_HEADER="preload/bind/${processor}.h")
target_link_libraries(flopwatch_sampler PRIVATE flopwatch_common)
target_link_libraries(flopwatch-preload PRIVATE flopwatch_sampler)
