# Writes docs/ops.md and docs/passes.md, for `make docs` and the test that they are up to date.
add_executable(dunlin-reference scripts/reference.c)
target_link_libraries(dunlin-reference PRIVATE dunlin)
set_target_properties(dunlin-reference PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT DUNLIN_TESTS)
  set_target_properties(dunlin-reference PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
