// Uploads each program, mesh and texture on first use.
#include "webgl/resources.h"

namespace fragscope::webgl {
namespace {

template <typename Cache, typename Source, typename Make>
auto& findOrCreate(Cache& cache, const std::shared_ptr<const Source>& source, Make make) {
  auto found = cache.find(source->id);
  if (found == cache.end()) found = cache.emplace(source->id, typename Cache::mapped_type{source, make()}).first;
  return found->second.resource;
}

template <typename Element>
BufferObject uploadBuffer(GLenum bindTarget, const std::vector<Element>& elements) {
  BufferObject buffer = BufferObject::create();
  glBindBuffer(bindTarget, buffer.name());
  glBufferData(bindTarget, static_cast<GLsizeiptr>(elements.size() * sizeof(Element)), elements.data(), GL_STATIC_DRAW);
  return buffer;
}

LinkedProgram linkVariant(const ir::Program& program, glsl::Variant variant) {
  const glsl::ShaderSources shaders = glsl::generateShaders(program, variant);
  LinkedProgram linked;
  linked.object = linkProgram(shaders.vertex.c_str(), shaders.fragment.c_str(), linked.log);
  const GLuint name = linked.object.name();
  if (name == 0) return linked;
  glUseProgram(name);
  for (uint32_t slot = 0; slot < program.textures.size(); ++slot) {
    glUniform1i(glGetUniformLocation(name, glsl::getSamplerName(program, slot).c_str()), static_cast<GLint>(slot));
  }
  return linked;
}

}  // namespace

Resources::Resources() {
  constexpr auto kMinFilters =
      std::to_array<GLint>({GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_LINEAR});
  constexpr auto kMagFilters = std::to_array<GLint>({GL_NEAREST, GL_LINEAR, GL_LINEAR});
  constexpr auto kWraps = std::to_array<GLint>({GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT});
  for (size_t filter = 0; filter < kMinFilters.size(); ++filter) {
    for (size_t wrap = 0; wrap < kWraps.size(); ++wrap) {
      const GLuint name = (samplers_[filter][wrap] = SamplerObject::create()).name();
      glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER, kMinFilters[filter]);
      glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, kMagFilters[filter]);
      for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R}) {
        glSamplerParameteri(name, axis, kWraps[wrap]);
      }
    }
  }
  // Set the constant values that shaders read from attributes that a mesh lacks.
  for (int index = 0; index < kAttributeCount; ++index) {
    const auto getDefault = [&](int component) {
      return getDefaultComponent(static_cast<Attribute>(index), component);
    };
    glVertexAttrib4f(index, getDefault(0), getDefault(1), getDefault(2), getDefault(3));
  }
}

GpuProgram& Resources::getProgram(const std::shared_ptr<const ir::Program>& program) {
  return findOrCreate(programs_, program, [&] {
    GpuProgram resource;
    if (glsl::mayExceedBudget(program->vertex)) resource.budgetVariants.push_back(glsl::Variant::VertexBudget);
    if (glsl::mayExceedBudget(program->fragment)) resource.budgetVariants.push_back(glsl::Variant::FragmentBudget);
    return resource;
  });
}

const LinkedProgram& Resources::getLinkedProgram(const std::shared_ptr<const ir::Program>& program,
                                                 glsl::Variant variant) {
  std::optional<LinkedProgram>& linked = this->getProgram(program).variants[static_cast<size_t>(variant)];
  return linked ? *linked : linked.emplace(linkVariant(*program, variant));
}

GLuint Resources::getVertexArray(const std::shared_ptr<const Mesh>& mesh) {
  const auto upload = [&] {
    GpuMesh resource{.vertexArray = VertexArrayObject::create()};
    glBindVertexArray(resource.vertexArray.name());
    resource.buffers.push_back(uploadBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->indices));
    for (int index = 0; index < kAttributeCount; ++index) {
      const VertexStream& stream = mesh->streams[index];
      if (stream.componentCount == 0) continue;
      resource.buffers.push_back(uploadBuffer(GL_ARRAY_BUFFER, stream.values));
      glVertexAttribPointer(index, stream.componentCount, GL_FLOAT, GL_FALSE, 0, nullptr);
      glEnableVertexAttribArray(index);
    }
    return resource;
  };
  return findOrCreate(meshes_, mesh, upload).vertexArray.name();
}

GLuint Resources::getTexture(const std::shared_ptr<const Texture>& texture) {
  const auto upload = [&] {
    const int levelCount = static_cast<int>(texture->levels.size());
    TextureObject resource = allocateTexture(texture->dimension, texture->levels.front(), levelCount);
    for (int level = 0; level < levelCount; ++level) uploadLevel(texture->dimension, level, texture->levels[level]);
    return resource;
  };
  return findOrCreate(textures_, texture, upload).name();
}

GLuint Resources::getSampler(Sampler sampler) const {
  return samplers_[static_cast<size_t>(sampler.filter)][static_cast<size_t>(sampler.wrap)].name();
}

void Resources::evictExpired() {
  const auto isExpired = [](const auto& entry) { return entry.second.source.expired(); };
  std::erase_if(programs_, isExpired);
  std::erase_if(meshes_, isExpired);
  std::erase_if(textures_, isExpired);
}

}  // namespace fragscope::webgl
