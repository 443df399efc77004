# libdunlin-mlir-c: the mlir-c API over Dunlin. Both forms hold all that they need of the core, and
# export only mlir* symbols.
if(APPLE OR WIN32)
  return() # hiding the other symbols takes an ELF linker and objcopy
endif()

file(GLOB mlir_c_sources CONFIGURE_DEPENDS src/mlir-c/*.c)
add_library(dunlin-mlir-c-objects OBJECT ${mlir_c_sources})
set_target_properties(dunlin-mlir-c-objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(dunlin-mlir-c-objects PRIVATE -fno-semantic-interposition)
target_include_directories(dunlin-mlir-c-objects PRIVATE include src)

set(mlir_c_exports ${PROJECT_SOURCE_DIR}/src/mlir-c/exports.map)
add_library(dunlin-mlir-c SHARED $<TARGET_OBJECTS:dunlin-mlir-c-objects>)
target_link_libraries(dunlin-mlir-c PRIVATE dunlin)
target_link_options(dunlin-mlir-c PRIVATE LINKER:--version-script=${mlir_c_exports}
                    LINKER:-Bsymbolic-functions LINKER:--as-needed)
set_target_properties(dunlin-mlir-c PROPERTIES SOVERSION 22 LINK_DEPENDS ${mlir_c_exports})

# The archive has one object, linked ahead so that the core's symbols can be made local.
set(mlir_c_object ${PROJECT_BINARY_DIR}/mlir-c.o)
add_custom_command(
  OUTPUT ${mlir_c_object}
  COMMAND ${CMAKE_LINKER} -r -o ${mlir_c_object} $<TARGET_OBJECTS:dunlin-mlir-c-objects>
          $<TARGET_FILE:dunlin>
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=mlir* ${mlir_c_object}
  DEPENDS dunlin dunlin-mlir-c-objects $<TARGET_OBJECTS:dunlin-mlir-c-objects>
  COMMAND_EXPAND_LISTS VERBATIM)
add_library(dunlin-mlir-c-static STATIC ${mlir_c_object})
set_target_properties(dunlin-mlir-c-static PROPERTIES OUTPUT_NAME dunlin-mlir-c LINKER_LANGUAGE C)
target_link_libraries(dunlin-mlir-c-static INTERFACE Threads::Threads m)

foreach(library dunlin-mlir-c dunlin-mlir-c-static)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                  $<INSTALL_INTERFACE:include/dunlin-mlir-c>)
endforeach()

# Upstream's build of the same API, which the tests and the benchmark compare with.
set(DUNLIN_LLVM /usr/lib/llvm-22 CACHE PATH "Where LLVM 22 is, for the tests and benchmarks")
if(EXISTS ${DUNLIN_LLVM}/lib/libMLIRCAPIIR.a)
  add_library(upstream-mlir-c INTERFACE)
  foreach(part RegisterEverything Transforms Conversion Affine Arith Async ControlFlow EmitC Func
               Index IRDL Math MemRef SCF UB Vector Interfaces IR)
    target_link_libraries(upstream-mlir-c INTERFACE ${DUNLIN_LLVM}/lib/libMLIRCAPI${part}.a)
  endforeach()
  target_link_libraries(upstream-mlir-c INTERFACE ${DUNLIN_LLVM}/lib/libMLIR.so
                                                  ${DUNLIN_LLVM}/lib/libLLVM.so stdc++ m)

  add_executable(bench-mlir-c-upstream EXCLUDE_FROM_ALL bench/api.c bench/mlir_c.c)
  target_include_directories(bench-mlir-c-upstream SYSTEM PRIVATE ${DUNLIN_LLVM}/include)
  target_link_libraries(bench-mlir-c-upstream PRIVATE upstream-mlir-c)
endif()
add_executable(bench-mlir-c EXCLUDE_FROM_ALL bench/api.c bench/mlir_c.c)
target_link_libraries(bench-mlir-c PRIVATE dunlin-mlir-c-static)
add_executable(bench-native EXCLUDE_FROM_ALL bench/api.c bench/native.c)
target_link_libraries(bench-native PRIVATE dunlin)

if(DUNLIN_TESTS)
  enable_testing()
  add_subdirectory(test/mlir-c)
endif()
