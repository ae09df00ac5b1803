# Writes FILES into the C source OUTPUT: page.css becomes the string fw_page_css, and so on.
set(source "")
foreach(file IN LISTS FILES)
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(MAKE_C_IDENTIFIER "fw_${file}" name)
  string(APPEND source "const unsigned char ${name}[] = {${bytes}0};\n")
endforeach()
file(WRITE ${OUTPUT} "${source}")
