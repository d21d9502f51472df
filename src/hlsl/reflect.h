// Lists the pragmas and declarations of a translation unit without generating code, for ShaderLab and surface shaders.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hlsl/compiler.h"

namespace fragscope::hlsl {

struct Pragma {
  Location location;
  // The text after "#pragma", unexpanded, with comments removed and white space collapsed: "surface surf Lambert".
  std::string text;
  // Whether a plain #include, as opposed to #include_with_pragmas, leads to the pragma's file.
  bool isInPlainInclude = false;
};

// Returns the pragmas of the active conditional groups in order, including those of included files. Only directives
// are processed.
std::vector<Pragma> findPragmas(const TranslationUnit& unit, Diagnostics& diagnostics);

// A struct member, a parameter or a global.
struct ReflectedVariable {
  std::string name;
  // "float3", "float4x4", "sampler2D" or a struct's name. Fixed and half read as float; typedefs are resolved.
  std::string type;
  // 0 unless it is an array.
  uint32_t elementCount = 0;
  // Upper case; empty if there is none.
  std::string semantic;
  Location location;
  // True for an `out` or `inout` parameter.
  bool isOutput = false;
  // For a struct parameter of a user function: the members that the function or its callees may assign. An assignment
  // to the entire struct counts for every member.
  std::vector<std::string> writtenMembers;
  // Likewise, the members that are read by name. A copy of the entire struct does not count.
  std::vector<std::string> readMembers;
};

struct ReflectedStruct {
  std::string name;
  Location location;
  std::vector<ReflectedVariable> members;
};

struct ReflectedFunction {
  std::string name;
  Location location;
  std::vector<ReflectedVariable> parameters;
};

// Each list is in declaration order, with one entry for each overload.
struct Reflection {
  std::vector<ReflectedStruct> structs;
  std::vector<ReflectedFunction> functions;
  std::vector<ReflectedVariable> globals;
};

// Returns the top-level declarations of `unit`, or nullopt after reporting an error.
std::optional<Reflection> reflect(const TranslationUnit& unit, Diagnostics& diagnostics);

}  // namespace fragscope::hlsl
