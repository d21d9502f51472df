// Prepended to a sanitized engine. Emscripten records each allocation's stack in JavaScript, which is far too slow.
Module.ASAN_OPTIONS = "malloc_context_size=0";
