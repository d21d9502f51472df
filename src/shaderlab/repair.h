// Detects and repairs copy-paste artifacts in shader source: encodings, Markdown, line numbers and typography.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostics.h"

namespace fragscope::shaderlab {

struct RepairedSource {
  std::string text;
  // A description of each repair, such as "Removed a column of line numbers". Empty if `text` is unchanged.
  std::vector<std::string> changes;
};

// Applies every repair that is unambiguous.
RepairedSource repairSource(std::string_view text);

// If `text` is another file type or has an artifact that prevents parsing, reports one error and returns true.
bool reportMalformedSource(std::string_view text, const std::string& path, Diagnostics& diagnostics);

// Returns the reason why an included file is not source text, or an empty string if it is.
std::string_view describeInvalidSource(std::string_view text);

}  // namespace fragscope::shaderlab
