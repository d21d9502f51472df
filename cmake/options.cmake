# Compiler and linker options for the configurations in CMakePresets.json.
option(FRAGSCOPE_QUICK_LINK "Skip link-time size optimization and keep function names" OFF)
option(FRAGSCOPE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-Oz -DNDEBUG")
# Assertions are on, with the standard library's bounds checks. Unoptimized code is too slow to run the tests.
set(CMAKE_CXX_FLAGS_DEBUG "-O1 -gline-tables-only -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE")

# With -matomics, one set of objects links both with and without threads. -ffp-contract=off keeps results bit-exact.
# em++ implies the sysroot; naming it lets clangd find the standard library through compile_commands.json.
add_compile_options(-msimd128 -matomics -mbulk-memory -fwasm-exceptions -fno-rtti -ffp-contract=off
                    --sysroot=${EMSCRIPTEN_SYSROOT})
add_link_options(-fwasm-exceptions -Wno-version-check -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH -sSTACK_SIZE=4MB)
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT FRAGSCOPE_QUICK_LINK)
  add_link_options(-Os)
else()
  add_link_options(-O1 --profiling-funcs)
endif()

if(FRAGSCOPE_SANITIZE)
  # The vptr check needs RTTI.
  add_compile_options(-fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all
                      -fsanitize-ignorelist=${CMAKE_SOURCE_DIR}/tests/fuzz/libraries.ignore)
  add_link_options(-fsanitize=address,undefined -sINITIAL_MEMORY=512MB
                   --pre-js=${CMAKE_SOURCE_DIR}/cmake/sanitizer-options.js)
endif()

# add_source_options(OPTIONS FILE...) appends compile options to individual source files.
function(add_source_options options)
  foreach(file ${ARGN})
    if(NOT EXISTS ${CMAKE_SOURCE_DIR}/${file})
      message(FATAL_ERROR "add_source_options: ${file} does not exist")
    endif()
  endforeach()
  set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS ${options})
endfunction()
