target_sources(flopwatch_driver_objects PRIVATE driver.c card.c)
target_sources(flopwatch_common_objects PRIVATE nvml.c)
target_sources(flopwatch PRIVATE error.c clock.c context.c wait.c events.c timer.c)
add_subdirectory(trace)
