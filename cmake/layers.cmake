# One library for each directory of src/, with enforced dependencies.
#
# src/ is on no include path. Each layer exports a directory that contains only a symbolic link to its own sources, so
# `#include "scene/scene.h"` compiles only in a target that links `scene`.

function(export_layer_headers target scope layer)
  set(include_directory ${CMAKE_BINARY_DIR}/src/${layer}.include)
  file(MAKE_DIRECTORY ${include_directory})
  file(CREATE_LINK ${CMAKE_SOURCE_DIR}/src/${layer} ${include_directory}/${layer} SYMBOLIC)
  target_include_directories(${target} ${scope} ${include_directory})
endfunction()

add_custom_target(unit_tests)

# add_layer(NAME [DEPENDS library...] [TEST_DEPENDS library...])
# Builds src/NAME as a library, and tests/unit/NAME, if it exists, as test_NAME.cjs, which Node runs.
function(add_layer layer)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "DEPENDS;TEST_DEPENDS")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${layer}/*.cpp)
  if(sources)
    add_library(${layer} STATIC ${sources})
    set(scope PUBLIC)
  else()
    add_library(${layer} INTERFACE)
    set(scope INTERFACE)
  endif()
  export_layer_headers(${layer} ${scope} ${layer})
  target_link_libraries(${layer} ${scope} ${arg_DEPENDS})

  file(GLOB tests CONFIGURE_DEPENDS tests/unit/${layer}/*.cpp)
  if(tests)
    add_executable(test_${layer} EXCLUDE_FROM_ALL ${tests})
    target_include_directories(test_${layer} PRIVATE tests/unit)
    target_compile_options(test_${layer} PRIVATE -O0)
    target_link_libraries(test_${layer} PRIVATE ${layer} ${arg_TEST_DEPENDS} catch2)
    target_link_options(test_${layer} PRIVATE -O1 --profiling-funcs -sEXIT_RUNTIME -sNODERAWFS)
    set_target_properties(test_${layer} PROPERTIES SUFFIX .cjs)
    add_dependencies(unit_tests test_${layer})
  endif()
endfunction()
