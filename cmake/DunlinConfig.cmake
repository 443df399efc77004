# What find_package(Dunlin) reads.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/DunlinTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/DunlinGenerateC.cmake)
