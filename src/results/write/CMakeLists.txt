target_sources(flopwatch_common_objects PRIVATE cases.c number.c text.c json.c csv.c table.c table_write.c
                                                file.c file_posix.c trace.c
  regions.c region_notes.c regions_csv.c kernels.c kernels_csv.c)
