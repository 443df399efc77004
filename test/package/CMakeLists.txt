# A user's project, on an installed Dunlin or, given DUNLIN_URL, on one that it fetches.
cmake_minimum_required(VERSION 3.18)
project(User C CXX)

if(DUNLIN_URL)
  include(FetchContent)
  FetchContent_Declare(dunlin GIT_REPOSITORY ${DUNLIN_URL} GIT_TAG main)
  FetchContent_MakeAvailable(dunlin)
else()
  find_package(Dunlin 0.1 REQUIRED)
endif()

add_executable(use-square use_square.cpp)
dunlin_generate_c(use-square SOURCES square.mlir PASSES -O OPTIONS --bare-metal)

add_executable(from-cxx from_cxx.cpp)
target_compile_features(from-cxx PRIVATE cxx_std_20)
target_link_libraries(from-cxx PRIVATE Dunlin::dunlin)
