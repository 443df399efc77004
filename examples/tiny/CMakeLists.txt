cmake_minimum_required(VERSION 3.18)
project(Tiny C)

if(NOT TARGET Dunlin::dunlin)
  find_package(Dunlin REQUIRED)
endif()

# The compiler.
add_executable(tinyc tinyc.c parse.c dialect.c lower.c)
target_link_libraries(tinyc PRIVATE Dunlin::dunlin)

# dunlin-opt with the dialect and its pass built in.
add_executable(tiny-opt tiny-opt.c dialect.c lower.c)
target_link_libraries(tiny-opt PRIVATE Dunlin::dunlin-shared)

# The same as a plugin, for any of Dunlin's tools.
add_library(tiny-plugin MODULE plugin.c dialect.c lower.c)
target_link_libraries(tiny-plugin PRIVATE Dunlin::dunlin-headers)
