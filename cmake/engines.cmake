# The engine variants: the same layers, with different subsets of src/bindings/. Each becomes engine-<name>.js and .wasm.
# Handlers register themselves, so their files are linked as objects: a static library would drop them.
function(add_bindings name directory)
  file(GLOB sources CONFIGURE_DEPENDS ${directory}/*.cpp)
  add_library(${name} OBJECT ${sources})
  export_layer_headers(${name} PUBLIC bindings)
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

add_bindings(bindings src/bindings pipeline inspect webgl)
add_bindings(bindings_figure src/bindings/figure bindings)
add_bindings(bindings_full src/bindings/full bindings algorithms ui fast_float)
# See src/bindings/full/strtod.cpp.
set(fast_strtod -Wl,--wrap=strtod)

# A scene's textures may take 1 GB, and the rasterizer's sampling layout doubles that, so Emscripten's default maximum
# of 2 GB is too small.
set(full_address_space -sMAXIMUM_MEMORY=4GB)

# add_engine(NAME BINDINGS [link option...])
function(add_engine name variant_bindings)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE bindings ${variant_bindings})
  target_link_options(${name} PRIVATE --no-entry -sMODULARIZE -sEXPORT_ES6 -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
                      -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0
                      -sGL_TRACK_ERRORS=0 -sGL_ENABLE_GET_PROC_ADDRESS=0
                      -sEXPORTED_RUNTIME_METHODS=GL,wasmMemory,UTF8ToString ${ARGN})
  set_target_properties(${name} PROPERTIES OUTPUT_NAME engine-${name})
endfunction()

add_engine(figure bindings_figure -sENVIRONMENT=worker)
add_engine(full bindings_full ${fast_strtod} ${full_address_space} -sENVIRONMENT=worker,node)
# With threads, GL.registerContext calls malloc, and the optimizer does not detect that use.
add_engine(threads bindings_full ${fast_strtod} ${full_address_space} -sENVIRONMENT=worker,node -pthread
           -Wno-pthreads-mem-growth -sPTHREAD_POOL_SIZE_STRICT=0 -sDEFAULT_PTHREAD_STACK_SIZE=256KB
           -sEXPORTED_FUNCTIONS=_malloc)
