// A cache of the GL objects for programs, meshes and textures. An entry is valid while its CPU-side source exists.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/mesh.h"
#include "glsl/glsl.h"
#include "webgl/objects.h"

namespace fragscope::webgl {

struct LinkedProgram {
  // Texture slot n reads unit n, and the uniform block is at binding 0.
  ProgramObject object;
  // The driver's info log, if `object` is null.
  std::string log;
};

struct GpuProgram {
  // Indexed by glsl::Variant; linked when first drawn.
  std::array<std::optional<LinkedProgram>, 3> variants;
  // The budget variants of the stages that may exceed the loop budget.
  std::vector<glsl::Variant> budgetVariants;
  // The last draw did not exceed the loop budget, so the trial draw can be skipped.
  bool wasWithinBudget = false;
};

class Resources {
 public:
  Resources();

  // Returns the cache entry of `program`, creating it if necessary.
  GpuProgram& getProgram(const std::shared_ptr<const ir::Program>& program);
  // Returns a variant of `program`, linking it on first use, which changes the current GL program.
  const LinkedProgram& getLinkedProgram(const std::shared_ptr<const ir::Program>& program, glsl::Variant variant);
  // These two return the GL name, uploading on first use.
  // They may change the bound vertex array and the active unit's textures.
  GLuint getVertexArray(const std::shared_ptr<const Mesh>& mesh);
  GLuint getTexture(const std::shared_ptr<const Texture>& texture);
  // Returns the name of the shared sampler object with this filter and wrap mode.
  GLuint getSampler(Sampler sampler) const;

  // Deletes the GL objects whose source has been destroyed.
  void evictExpired();

 private:
  struct GpuMesh {
    VertexArrayObject vertexArray;
    std::vector<BufferObject> buffers;
  };

  template <typename Resource>
  struct Entry {
    std::weak_ptr<const void> source;
    Resource resource;
  };
  template <typename Resource>
  using Cache = std::map<uint32_t, Entry<Resource>>;

  Cache<GpuProgram> programs_;
  Cache<GpuMesh> meshes_;
  Cache<TextureObject> textures_;
  // Indexed by Filter, then Wrap.
  std::array<std::array<SamplerObject, 3>, 3> samplers_;
};

}  // namespace fragscope::webgl
