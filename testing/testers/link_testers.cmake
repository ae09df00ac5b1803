# Run after the tester is linked: gives it a name for every routine of the catalogue, and writes a
# CTest entry for each routine, in one precision: the engine's tests have the others.
#   cmake -DTESTER=<program> -DTESTS=<file to write> [-DEMULATOR=<command>] -P link_testers.cmake
execute_process(COMMAND ${EMULATOR} ${TESTER} --list OUTPUT_VARIABLE listing
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
cmake_path(GET TESTER PARENT_PATH folder)
cmake_path(GET TESTER FILENAME file)
list(JOIN EMULATOR " " emulator)
# Every routine has the square size, so a row that skips it says that this machine lacks the routine.
set(arguments "-n 0 -n 1 -n 33 -n 40,17 -n 17,40 -l --budget 0.001")

set(tests "")
string(REPLACE "\n" ";" routines "${listing}")
foreach(routine IN LISTS routines)
  string(REPLACE " " ";" names "${routine}")
  foreach(name IN LISTS names)
    file(CREATE_LINK ${file} "${folder}/${name}" SYMBOLIC)
  endforeach()
  list(GET names -1 name)
  if(NOT name MATCHES "^testing_(d|h|tf32|bf16|z(fft|hem|het|hes|herk|her2k|geru|dotu))")
    continue()
  endif()
  string(REGEX MATCH "_batched$" batched ${name})
  string(REPLACE "_batched" "--batch 5" batch "${batched}")
  string(APPEND tests "add_test(${name} ${emulator} [[${folder}/${name}]] ${arguments} ${batch})\n"
         "set_tests_properties(${name} PROPERTIES LABELS testers RESOURCE_LOCK gpu\n"
         "                     SKIP_REGULAR_EXPRESSION \" 33 +skipping\")\n")
endforeach()
file(WRITE "${TESTS}" "${tests}")
