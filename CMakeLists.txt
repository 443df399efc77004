cmake_minimum_required(VERSION 3.18)
file(STRINGS include/dunlin/support/base.h version REGEX "define DUN_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(Dunlin VERSION ${version} DESCRIPTION "MLIR in C" LANGUAGES C)
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)

option(DUNLIN_WERROR "Treat warnings as errors" OFF)
option(DUNLIN_TESTS "Build the tests, which need cmocka, GMP and MPFR" OFF)
option(DUNLIN_INSTALL "Add the rules for installing and packaging" ${top_level})
set(DUNLIN_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND top_level)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
elseif(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O2)
endif()
if(NOT top_level AND NOT DUNLIN_INSTALL)
  set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL ON) # build only what the other project uses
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

# ---- The library, compiled once for the archive, the shared object and the tools ----

add_library(dunlin-headers INTERFACE)
target_include_directories(dunlin-headers INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER library_sources EXCLUDE REGEX "/src/(main|mlir-c)/")
add_library(dunlin STATIC ${library_sources})
set_target_properties(dunlin PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(dunlin PRIVATE -fno-semantic-interposition)
target_include_directories(dunlin PRIVATE include src)
target_link_libraries(dunlin PUBLIC dunlin-headers Threads::Threads m ${CMAKE_DL_LIBS})

set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
add_library(dunlin-shared SHARED $<TARGET_OBJECTS:dunlin>)
target_link_libraries(dunlin-shared PRIVATE dunlin INTERFACE dunlin-headers)
set_target_properties(dunlin-shared PROPERTIES OUTPUT_NAME dunlin LINK_DEPENDS ${exports}
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
if(NOT APPLE)
  target_link_options(dunlin-shared PRIVATE LINKER:--version-script=${exports})
endif()

# ---- The tools. Each holds all of the library, and exports it to plugins. ----

# At a fixed address, the descriptors need no relocation when a tool starts.
include(CheckLinkerFlag)
check_linker_flag(C -no-pie DUNLIN_FIXED_ADDRESS)

set(tools "")
file(GLOB tool_sources CONFIGURE_DEPENDS src/main/*.c)
foreach(source ${tool_sources})
  get_filename_component(tool ${source} NAME_WE)
  list(APPEND tools ${tool})
  add_executable(${tool} ${source} $<TARGET_OBJECTS:dunlin>)
  add_executable(Dunlin::${tool} ALIAS ${tool})
  target_link_libraries(${tool} PRIVATE dunlin)
  set_target_properties(${tool} PROPERTIES ENABLE_EXPORTS ON)
  if(DUNLIN_FIXED_ADDRESS AND NOT DUNLIN_SANITIZE AND NOT APPLE)
    target_link_options(${tool} PRIVATE -no-pie)
  endif()
endforeach()

include(cmake/DunlinGenerateC.cmake)

file(GLOB optional_parts CONFIGURE_DEPENDS cmake/parts/*.cmake)
foreach(part ${optional_parts})
  include(${part})
endforeach()

# The names that the installed package has, for a project that builds this one as a part.
foreach(library dunlin dunlin-shared dunlin-headers dunlin-mlir-c dunlin-mlir-c-static)
  if(TARGET ${library})
    add_library(Dunlin::${library} ALIAS ${library})
  endif()
endforeach()

if(DUNLIN_INSTALL)
  include(cmake/install.cmake)
endif()

if(DUNLIN_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
