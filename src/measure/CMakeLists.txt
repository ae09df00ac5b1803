target_sources(flopwatch PRIVATE measure.c sampler.c suite.c host.c host_cache.c
                                 device.c device_batch.c device_card.c device_count.c device_kernels.c
                                 device_overhead.c device_trace.c)
target_sources(flopwatch_common_objects PRIVATE cache_size_posix.c)
