# dunlin_generate_c(TARGET SOURCES a.mlir... [PASSES flag...] [OPTIONS flag...])
#
# Compiles MLIR files into a target. Each NAME.mlir becomes NAME.c, and a NAME.h that the target can
# include. PASSES are flags for dunlin-opt, which runs first; OPTIONS are for dunlin-translate.
function(dunlin_generate_c target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "SOURCES;PASSES;OPTIONS")
  if(NOT given_SOURCES OR given_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "dunlin_generate_c takes: TARGET SOURCES ... [PASSES ...] [OPTIONS ...]")
  endif()
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}.dunlin)
  file(MAKE_DIRECTORY ${folder})
  foreach(source IN LISTS given_SOURCES)
    get_filename_component(input ${source} ABSOLUTE)
    get_filename_component(name ${source} NAME_WLE)
    set(stem ${folder}/${name})
    if(NOT "${given_PASSES}" STREQUAL "")
      add_custom_command(
        OUTPUT ${stem}.mlir
        COMMAND Dunlin::dunlin-opt ${input} ${given_PASSES} --mlir-print-debuginfo -o ${stem}.mlir
        DEPENDS ${input} Dunlin::dunlin-opt VERBATIM)
      set(input ${stem}.mlir)
    endif()
    add_custom_command(
      OUTPUT ${stem}.c ${stem}.h
      COMMAND Dunlin::dunlin-translate ${input} --mlir-to-c ${given_OPTIONS} --header=${stem}.h
              -o ${stem}.c
      DEPENDS ${input} Dunlin::dunlin-translate VERBATIM)
    target_sources(${target} PRIVATE ${stem}.c ${stem}.h)
  endforeach()
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${folder}>)
  find_library(DUNLIN_MATH_LIBRARY m)
  if(DUNLIN_MATH_LIBRARY)
    # This suits a target whichever form of target_link_libraries it uses.
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES m)
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES m)
  endif()
endfunction()
