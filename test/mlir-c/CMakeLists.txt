# The programs in same/ must print the same through Dunlin as through upstream. They are one
# executable, so that upstream is linked once.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
file(GLOB same_sources CONFIGURE_DEPENDS same/*.c)

add_executable(test-mlir-c-own own.c)
target_link_libraries(test-mlir-c-own PRIVATE dunlin-mlir-c cmocka)
add_test(NAME mlir-c-own COMMAND test-mlir-c-own)

add_executable(test-mlir-c-ours ${same_sources})
target_link_libraries(test-mlir-c-ours PRIVATE dunlin-mlir-c-static)

if(NOT TARGET upstream-mlir-c)
  message(WARNING "Without libmlir-22-dev in DUNLIN_LLVM, mlir-c is not compared with upstream")
  return()
endif()

# Before version 13, gcc cannot read the enum with a fixed type in one of upstream's headers.
file(READ ${DUNLIN_LLVM}/include/mlir-c/Dialect/EmitC.h header)
string(REGEX REPLACE "enum ([A-Za-z]+) : uint64_t" "enum __attribute__((mode(DI))) \\1" header "${header}")
file(GENERATE OUTPUT mended/mlir-c/Dialect/EmitC.h CONTENT "${header}")

# Objects compiled against upstream's headers, linked with each library.
add_library(test-mlir-c-objects OBJECT ${same_sources})
target_include_directories(test-mlir-c-objects SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/mended
                                                              ${DUNLIN_LLVM}/include)
add_executable(test-mlir-c-upstream $<TARGET_OBJECTS:test-mlir-c-objects>)
target_link_libraries(test-mlir-c-upstream PRIVATE upstream-mlir-c)
add_executable(test-mlir-c-relinked $<TARGET_OBJECTS:test-mlir-c-objects>)
target_link_libraries(test-mlir-c-relinked PRIVATE dunlin-mlir-c)

add_custom_target(test-mlir-c DEPENDS test-mlir-c-own test-mlir-c-ours test-mlir-c-upstream
                                      test-mlir-c-relinked)
add_test(NAME mlir-c COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/compare.py ${CMAKE_CURRENT_BINARY_DIR}
                             ${DUNLIN_LLVM} $<TARGET_FILE:dunlin-mlir-c> $<TARGET_FILE:dunlin-mlir-c-static>)
