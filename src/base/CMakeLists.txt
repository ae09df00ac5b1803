target_sources(flopwatch_common_objects PRIVATE
  demangle.c dynamic_posix.c file.c file_posix.c hash_map.c list.c median.c number.c system_posix.c
  text.c warn.c)
