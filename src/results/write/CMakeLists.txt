target_sources(flopwatch_common_objects PRIVATE
  destination.c save.c json.c csv.c trace.c table.c table_write.c
  cases.c verdict.c
  regions.c region_notes.c region_selection.c regions_csv.c
  gpu.c gpu_csv.c counts.c
  kernels.c kernels_csv.c)
