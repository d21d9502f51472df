# Third-party libraries at their upstream releases. tools/compile.mjs sets FETCHCONTENT_SOURCE_DIR_<NAME> to cached
# copies, which disables these downloads. SOURCE_SUBDIR keeps each library's own build out of ours.
include(FetchContent)
function(fetch_library name repository tag)
  FetchContent_Declare(${name} URL https://github.com/${repository}/archive/${tag}.tar.gz SOURCE_SUBDIR none)
  FetchContent_MakeAvailable(${name})
  set(${name}_SOURCE_DIR ${${name}_SOURCE_DIR} PARENT_SCOPE)
endfunction()

fetch_library(glm g-truc/glm 1.0.3)
fetch_library(json nlohmann/json v3.12.0)
fetch_library(fast_float fastfloat/fast_float v8.1.0)
fetch_library(stb nothings/stb 5c20573)
fetch_library(imgui ocornut/imgui v1.90.1)
fetch_library(catch2 catchorg/Catch2 v3.7.1)
fetch_library(tinygltf syoyo/tinygltf v2.9.5)
fetch_library(tinyobj tinyobjloader/tinyobjloader v2.0.0rc13)
# The font of text textures. It has no releases.
fetch_library(karla googlefonts/karla 69b25f6)

foreach(name glm json fast_float stb tinygltf tinyobj)
  add_library(${name} INTERFACE)
  # Upstream archives keep some libraries' headers in include/.
  target_include_directories(${name} SYSTEM INTERFACE ${${name}_SOURCE_DIR} ${${name}_SOURCE_DIR}/include)
endforeach()
target_compile_definitions(json INTERFACE JSON_NO_IO)

# Only src/ui uses it, so it is not linked into the figure engine.
add_library(imgui STATIC ${imgui_SOURCE_DIR}/imgui.cpp ${imgui_SOURCE_DIR}/imgui_draw.cpp
            ${imgui_SOURCE_DIR}/imgui_tables.cpp ${imgui_SOURCE_DIR}/imgui_widgets.cpp)
target_include_directories(imgui SYSTEM PUBLIC ${imgui_SOURCE_DIR})
target_link_libraries(imgui PUBLIC stb)
target_compile_options(imgui PRIVATE -w)
target_compile_definitions(imgui PUBLIC IMGUI_USE_WCHAR32 IMGUI_DISABLE_DEBUG_TOOLS IMGUI_DISABLE_DEMO_WINDOWS
                           IMGUI_DISABLE_FILE_FUNCTIONS IMGUI_DISABLE_OBSOLETE_FUNCTIONS)

add_library(catch2 STATIC EXCLUDE_FROM_ALL ${catch2_SOURCE_DIR}/extras/catch_amalgamated.cpp)
target_compile_options(catch2 PRIVATE -O0 -frtti)
target_compile_definitions(catch2 PUBLIC CATCH_CONFIG_NO_POSIX_SIGNALS)
target_include_directories(catch2 SYSTEM PUBLIC ${catch2_SOURCE_DIR}/extras)
