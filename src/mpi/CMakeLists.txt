# The merge between ranks needs no MPI, and is tested without it.
add_library(flopwatch_reduce_objects OBJECT pack.c reduce.c)
target_include_directories(flopwatch_reduce_objects PRIVATE .. ../../include)
if(NOT FW_HAVE_MPI)
  set_target_properties(flopwatch_reduce_objects PROPERTIES EXCLUDE_FROM_ALL ON)
  return()
endif()

fw_add_library(mpi clocks.c finalize.c report.c $<TARGET_OBJECTS:flopwatch_reduce_objects>)
target_include_directories(flopwatch-mpi PRIVATE ..)
target_link_libraries(flopwatch-mpi PUBLIC flopwatch MPI::MPI_C PRIVATE ${CMAKE_DL_LIBS})
if(FLOPWATCH_SHARED)
  target_link_libraries(flopwatch-mpi PRIVATE flopwatch_common)
endif()
# C programs then need no Fortran run time.
set_target_properties(flopwatch-mpi PROPERTIES LINKER_LANGUAGE C)

if(FW_HAVE_FORTRAN)
  target_sources(flopwatch-mpi PRIVATE flopwatch_mpi.F90)
  set_target_properties(flopwatch-mpi PROPERTIES Fortran_MODULE_DIRECTORY ${FW_MODULE_FOLDER})
  target_include_directories(flopwatch-mpi INTERFACE $<BUILD_INTERFACE:${FW_MODULE_FOLDER}>
                                                     $<INSTALL_INTERFACE:${FW_INSTALL_MODULEDIR}>)
  if(MPI_Fortran_FOUND AND MPI_Fortran_HAVE_F08_MODULE)
    target_include_directories(flopwatch-mpi PRIVATE
      "$<$<COMPILE_LANGUAGE:Fortran>:${MPI_Fortran_INCLUDE_DIRS};${MPI_Fortran_MODULE_DIR}>")
  else()
    target_compile_definitions(flopwatch-mpi PRIVATE FLOPWATCH_NO_MPI_F08)
  endif()
endif()
