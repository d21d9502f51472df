// Replaces strtod through the linker's --wrap option. The JSON parsers call it, and the C library implements it with
// emulated 128-bit floats, which dominates the load time of a scene with inline meshes. Both implementations round
// correctly, so an engine variant without this file parses the same values.
#include <fast_float/fast_float.h>

#include <cstring>

extern "C" double __real_strtod(const char* text, char** end);

extern "C" double __wrap_strtod(const char* text, char** end) {
  const char* const last = text + std::strspn(text, "0123456789+-.eE");
  double value = 0;
  const auto [parsedEnd, error] = fast_float::from_chars(text, last, value);
  // Falls back to the C library unless the entire string is one decimal literal.
  if (error != std::errc() || *parsedEnd != '\0') return __real_strtod(text, end);
  if (end != nullptr) *end = const_cast<char*>(parsedEnd);
  return value;
}
