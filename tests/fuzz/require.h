// The assertion that the fuzz targets share.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>

// Prints `message` and aborts if `condition` is false, which makes the fuzzer save the input.
inline void require(bool condition, const std::string& message) {
  if (condition) return;
  std::fprintf(stderr, "%s\n", message.c_str());
  std::abort();
}
