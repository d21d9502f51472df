// Generates GLSL ES 3.00 from an IR program. The interface of the generated shaders:
//
// - Vertex attribute n is the vec4 at location n, in the order of the enum Attribute.
// - The uniforms are in the std140 block kUniformBlockName: one array of uniformDwordCount / 4 vec4s, shared by both
//   stages. A stage that reads no uniform omits the block.
// - Texture slot n is the sampler getSamplerName(program, n). Color target n is the output at location n.
#pragma once

#include <cstdint>
#include <string>

#include "ir/ir.h"

namespace fragscope::glsl {

inline constexpr const char* kUniformBlockName = "Uniforms";

// A loop that exceeds its budget exits silently, and GL cannot report that. To detect it, repeat the draw into a
// scratch target with a budget variant, which writes location 0 only where the budget was exceeded.
enum class Variant : uint8_t {
  Normal,
  // Draw as GL_POINTS. Needed only if mayExceedBudget(program.vertex).
  VertexBudget,
  // Draw as triangles. Needed only if mayExceedBudget(program.fragment).
  FragmentBudget
};

struct ShaderSources {
  std::string vertex;
  std::string fragment;
};

// Returns the source text of both stages. `program` must be linked.
ShaderSources generateShaders(const ir::Program& program, Variant variant = Variant::Normal);

// Returns the size of the block kUniformBlockName, which may end with padding after the program's uniforms.
uint32_t getUniformBlockDwords(const ir::Program& program);

// Returns the number of vec4 varyings. Smooth and flat components cannot share a vector, so 60 of them may take 16.
int countVaryingVectors(const ir::Program& program);

// Returns the name of the GLSL sampler uniform for texture slot `slot`.
std::string getSamplerName(const ir::Program& program, uint32_t slot);

// Returns whether `function` has the output slot::kLoopBudgetExceeded.
bool mayExceedBudget(const ir::Function& function);

}  // namespace fragscope::glsl
