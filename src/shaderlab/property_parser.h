// Parses the Properties block.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "shaderlab/lexer.h"
#include "shaderlab/shader.h"

namespace fragscope::shaderlab {

// Parses the block after the Properties keyword and appends to `properties`. Returns false if it has no opening brace.
// `names` holds the names of `properties`, and is updated with it.
bool parseProperties(Lexer& lexer, std::vector<Property>& properties, std::set<std::string>& names);

}  // namespace fragscope::shaderlab
