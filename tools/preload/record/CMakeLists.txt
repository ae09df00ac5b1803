target_sources(flopwatch-preload PRIVATE
  argument_map.c counts_writer.c description.c gpu_call.c gpu_trace.c
  intercept.c matmul.c regions_link.c
  roles.c shapes.c thread.c)
