target_sources(flopwatch_driver_objects PRIVATE driver.c)
target_sources(flopwatch PRIVATE error.c clock.c context.c wait.c events.c timer.c)
add_subdirectory(trace)
