# The engine, for Emscripten. `npm run build` installs the toolchain and runs this; docs/building.md has the details.
cmake_minimum_required(VERSION 3.28)
project(fragscope LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/options.cmake)
include(cmake/libraries.cmake)
include(cmake/layers.cmake)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Werror)

# The dependency graph. A layer can include only its own headers and those of the libraries that it reaches from here.
add_layer(core)
add_layer(ir DEPENDS core)
add_layer(hlsl DEPENDS ir)
add_layer(shaderlab DEPENDS hlsl)
add_layer(glsl DEPENDS ir TEST_DEPENDS hlsl)
add_layer(jit DEPENDS ir)
add_layer(frame DEPENDS ir)
add_layer(raster DEPENDS frame jit TEST_DEPENDS hlsl glm)
add_layer(webgl DEPENDS frame glsl)
add_layer(scene DEPENDS shaderlab glm json stb tinygltf tinyobj)
add_layer(pipeline DEPENDS scene frame)
add_layer(inspect DEPENDS scene raster)
add_layer(algorithms DEPENDS scene raster)
add_layer(ui DEPENDS inspect imgui)

# The release build optimizes for size, except for these hot loops.
target_compile_options(raster PRIVATE $<$<CONFIG:Release>:-O3>)
add_source_options($<$<CONFIG:Release>:-O3> src/algorithms/geometry.cpp src/algorithms/isosurfaces.cpp
                   src/algorithms/marching_cubes.cpp src/algorithms/step_renderer.cpp src/algorithms/trace.cpp
                   src/algorithms/volume.cpp)
add_source_options($<$<CONFIG:Release>:-O2> src/scene/images.cpp src/scene/sample_textures.cpp src/scene/json.cpp
                   src/scene/mesh_processing.cpp src/scene/import_obj.cpp src/inspect/buffer_views.cpp
                   src/bindings/full/strtod.cpp)
# These compile third-party parsers, whose assertions stop them on some malformed files.
add_source_options(-UNDEBUG src/scene/image_decoder.cpp src/scene/text_rasterizer.cpp src/scene/import_gltf.cpp
                   src/scene/import_obj.cpp)
add_source_options("--embed-dir=${karla_SOURCE_DIR}/fonts/ttf;-Wno-c23-extensions" src/scene/text_rasterizer.cpp)

include(cmake/engines.cmake)

# tests/fuzz has its own native build. This target only gives its sources compile commands, for clang-tidy and clangd.
file(GLOB fuzz_sources CONFIGURE_DEPENDS tests/fuzz/*.cpp)
add_library(fuzz_sources OBJECT EXCLUDE_FROM_ALL ${fuzz_sources})
target_include_directories(fuzz_sources PRIVATE tests/unit)
target_link_libraries(fuzz_sources PRIVATE algorithms glsl pipeline)
