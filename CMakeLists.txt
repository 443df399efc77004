cmake_minimum_required(VERSION 3.18)
project(Dunlin VERSION 0.1.0 DESCRIPTION "MLIR in C" LANGUAGES C)

option(DUNLIN_WERROR "Treat warnings as errors" OFF)
option(DUNLIN_TESTS "Build the tests, which need cmocka, GMP and MPFR" OFF)
set(DUNLIN_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Descriptors leave most of their fields zero, and hooks ignore some of their parameters.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wvla -Wstrict-prototypes -Wmissing-prototypes
                    -Wno-missing-field-initializers -Wno-unused-parameter -ffp-contract=off)
add_compile_definitions(_GNU_SOURCE)
if(DUNLIN_WERROR)
  add_compile_options(-Werror)
endif()
if(DUNLIN_SANITIZE)
  add_compile_options(-fsanitize=${DUNLIN_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${DUNLIN_SANITIZE})
endif()

find_package(Threads REQUIRED)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER library_sources EXCLUDE REGEX "/src/(main|mlir-c)/")
add_library(dunlin STATIC ${library_sources})
set_target_properties(dunlin PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(dunlin PRIVATE -fno-semantic-interposition)
target_include_directories(dunlin PUBLIC include PRIVATE src)
target_link_libraries(dunlin PUBLIC Threads::Threads m ${CMAKE_DL_LIBS})

file(GLOB tool_sources CONFIGURE_DEPENDS src/main/*.c)
foreach(source ${tool_sources})
  get_filename_component(tool ${source} NAME_WE)
  add_executable(${tool} ${source})
  target_link_libraries(${tool} PRIVATE dunlin)
endforeach()

file(GLOB optional_parts CONFIGURE_DEPENDS cmake/parts/*.cmake)
foreach(part ${optional_parts})
  include(${part})
endforeach()

if(DUNLIN_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
