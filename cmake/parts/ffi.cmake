# With libffi, the interpreter can call functions in shared libraries.
option(DUNLIN_FFI "Let dunlin-run call C functions, if libffi is installed" ON)
if(DUNLIN_FFI)
  find_path(DUNLIN_FFI_INCLUDE ffi.h PATH_SUFFIXES ffi)
  find_library(DUNLIN_FFI_LIBRARY ffi)
  if(DUNLIN_FFI_INCLUDE AND DUNLIN_FFI_LIBRARY)
    set_source_files_properties(src/interpreter/libraries.c PROPERTIES
                                COMPILE_DEFINITIONS DUNLIN_HAS_FFI
                                INCLUDE_DIRECTORIES ${DUNLIN_FFI_INCLUDE})
    target_link_libraries(dunlin PUBLIC ${DUNLIN_FFI_LIBRARY})
  endif()
endif()
