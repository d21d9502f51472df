# libFuzzer targets, built natively with sanitizers. tools/fuzz.mjs builds and runs them.
cmake_minimum_required(VERSION 3.28)
project(fragscope_fuzzers LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
cmake_path(SET root NORMALIZE ${CMAKE_SOURCE_DIR}/../..)
# size_t is 32 bits wide in the engine, so what narrows here does not there.
add_compile_options(-O1 -gline-tables-only -ffp-contract=off -D_GLIBCXX_ASSERTIONS -Wno-c++11-narrowing
                    -fno-sanitize-recover=all -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize=vptr)
add_link_options(-fsanitize=fuzzer,address,undefined)
include_directories(${root}/src ${root}/tests/unit)

# Kernels are generated but never run, so nothing instantiates them.
file(GLOB sources CONFIGURE_DEPENDS ${root}/src/core/*.cpp ${root}/src/ir/*.cpp ${root}/src/hlsl/*.cpp
     ${root}/src/shaderlab/*.cpp ${root}/src/glsl/*.cpp ${root}/src/jit/*.cpp)
list(FILTER sources EXCLUDE REGEX "jit/(instantiate|kernel_cache|kernel_listing)")
add_library(core STATIC ${sources})

file(GLOB targets CONFIGURE_DEPENDS *.cpp)
foreach(path ${targets})
  cmake_path(GET path STEM name)
  add_executable(${name} ${path})
  target_link_libraries(${name} PRIVATE core)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS ${root}/src/scene/*.cpp ${root}/src/pipeline/*.cpp ${root}/src/pipeline/builtin/*.cpp)
foreach(name geometry inputs marching_cubes scene_mesh volume)
  list(APPEND sources ${root}/src/algorithms/${name}.cpp)
endforeach()
target_sources(scene PRIVATE ${sources})
target_include_directories(scene SYSTEM PRIVATE ${glm} ${json} ${stb} ${tinygltf} ${tinyobj})
target_compile_options(scene PRIVATE --embed-dir=${karla}/fonts/ttf -Wno-c23-extensions
                       -fsanitize-ignorelist=${CMAKE_SOURCE_DIR}/libraries.ignore)
set_source_files_properties(${root}/src/algorithms/marching_cubes.cpp PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_SOURCE_DIR})
