# Each file in unit/ is one cmocka program. Everything in lit/ runs under lit.
file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.c)
foreach(source ${unit_sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(test-${name} ${source})
  set_target_properties(test-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(test-${name} PRIVATE dunlin cmocka mpfr gmp)
  add_test(NAME ${name} COMMAND test-${name})
endforeach()

find_program(LIT NAMES lit HINTS /usr/lib/llvm-22/bin REQUIRED)
add_test(NAME lit COMMAND ${LIT} -sv --param build=${PROJECT_BINARY_DIR}
                          ${CMAKE_CURRENT_SOURCE_DIR}/lit)

# The example, for lit. test/package builds it outside the tree.
add_subdirectory(${PROJECT_SOURCE_DIR}/examples/tiny tiny)

# So that the linters know how this is compiled.
add_library(use-mlir-c OBJECT EXCLUDE_FROM_ALL package/use_mlir_c.c)
target_link_libraries(use-mlir-c PRIVATE dunlin-headers)
