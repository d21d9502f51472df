#include "pipeline/draws.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "pipeline/lookup_textures.h"
#include "pipeline/uniform_blocks.h"
#include "scene/mesh_processing.h"
#include "scene/sample_textures.h"

namespace fragscope::pipeline {
namespace {

const std::shared_ptr<const Mesh>& getFullScreenQuad() {
  static const std::shared_ptr<const Mesh> quad = [] {
    Mesh mesh = *scene::getPrimitiveMesh("quad")->mesh;
    mesh.getStream(Attribute::Position) = mesh.getStream(Attribute::TexCoord0);
    mesh.id = allocateResourceId();
    return std::make_shared<const Mesh>(std::move(mesh));
  }();
  return quad;
}

void writeBuiltinUniforms(const ShaderVariant& variant, const BuiltinUniforms& uniforms, float* block) {
  for (const auto& [uniform, range] : variant.builtinUniforms) {
    writeUniform(*uniform, {uniforms.asFloats() + range.first, range.count}, 4, block);
  }
}

// A global texture that nothing has set is gray, as in Unity.
TextureBinding resolveDynamicTexture(const FrameContext& context, const ShaderVariant::DynamicTexture& texture,
                                     const ShaderGlobals& globals) {
  if (texture.target != scene::kNone) return makeSurfaceBinding(context.renderTextures[texture.target], {});
  const TextureBinding* global = globals.findTexture(texture.name);
  if (global == nullptr) global = findLookupTexture(texture.name, context.scene.isLinearColorSpace);
  return global != nullptr ? *global
                           : TextureBinding{scene::getDefaultTexture("gray", {}, context.scene.isLinearColorSpace)};
}

void bindDynamicTextures(const FrameContext& context, const ShaderVariant& variant, const ShaderGlobals& globals,
                         Draw& draw) {
  for (const ShaderVariant::DynamicTexture& texture : variant.dynamicTextures) {
    TextureBinding source = resolveDynamicTexture(context, texture, globals);
    if (texture.texelSize != nullptr) {
      const auto getSize = [](const auto& image) { return glm::vec2(image.width, image.height); };
      const glm::vec4 texelSize =
          source.texture
              ? getTextureSizeValue(*texture.texelSize, *source.texture)
              : getTextureSizeValue(*texture.texelSize, getSize(context.builder.getSurface(source.surface)), 1, 1);
      writeUniform(*texture.texelSize, {&texelSize.x, 4}, 4, draw.uniforms.data());
    } else if (texture.slot->dimension == (source.texture ? source.texture->dimension : TextureDimension::Texture2D)) {
      TextureBinding& binding = draw.textures[texture.slot - variant.program->textures.data()];
      source.sampler = texture.target != scene::kNone ? binding.sampler : resolveSampler(*texture.slot, source.sampler);
      binding = std::move(source);
    }
  }
}

// Replaces the draw's one uniform block with a block for each instance.
void writeInstanceBlocks(FrameContext& context, const ShaderVariant& variant, const ObjectSnapshot& object,
                         BuiltinUniforms& uniforms, Draw& draw) {
  const size_t blockDwords = draw.uniforms.size();
  draw.instanceCount = object.instanceTransforms.size();
  context.builder.reserveUniforms(int64_t{blockDwords} * draw.instanceCount);
  const std::vector<float> sharedBlock = std::exchange(draw.uniforms, {});
  draw.uniforms.reserve(blockDwords * draw.instanceCount);
  for (uint32_t instance = 0; instance < draw.instanceCount; ++instance) {
    draw.uniforms.append_range(sharedBlock);
    float* block = draw.uniforms.data() + blockDwords * instance;
    object.instanceTransforms[instance].bindUniforms(object.isMirrored, uniforms);
    uniforms.instanceId.x = static_cast<float>(instance);
    writeBuiltinUniforms(variant, uniforms, block);
    for (const auto& [name, value] : object.source->instances[instance].properties) {
      const auto uniform = std::ranges::find(draw.program->uniforms, name, &ir::Uniform::name);
      if (uniform != draw.program->uniforms.end())
        writeUniform(*uniform, value, context.scene.isLinearColorSpace, block);
    }
  }
}

}  // namespace

Draw makeMeshDraw(FrameContext& context, const ShaderVariant& variant, const RenderTargetBinding& target,
                  const ShaderGlobals& globals, std::shared_ptr<const Mesh> mesh) {
  assert(variant.program);
  context.builder.reserveUniforms(std::ssize(variant.uniforms));
  const shaderlab::Pass& pass = variant.source.getPass();
  const auto indexCount = static_cast<uint32_t>(mesh->indices.size());
  Draw draw{.target = target.target,
            .viewport = target.viewport,
            .program = variant.program,
            .mesh = std::move(mesh),
            .indexCount = indexCount,
            .uniforms = variant.uniforms,
            .textures = variant.textures,
            .state = variant.state,
            .isMirrored = target.isMirrored,
            .label = {.role = DrawRole::Pipeline,
                      .material = variant.material->name,
                      .materialIndex = variant.materialIndex,
                      .shader = variant.source.shader->name,
                      .pass = variant.source.index,
                      .passName = pass.name,
                      .lightMode = pass.lightModeName,
                      .passLocation = pass.location,
                      .origins = variant.origins}};
  writeBuiltinUniforms(variant, globals.uniforms, draw.uniforms.data());
  bindDynamicTextures(context, variant, globals, draw);
  return draw;
}

Draw makeItemDraw(FrameContext& context, const ShaderVariant& variant, const RenderTargetBinding& target,
                  ShaderGlobals globals, const RenderItem& item) {
  const ObjectSnapshot& object = *item.object;
  object.transform.bindUniforms(object.isMirrored, globals.uniforms);
  Draw draw = makeMeshDraw(context, variant, target, globals, object.source->meshAsset->mesh);
  if (!object.instanceTransforms.empty()) writeInstanceBlocks(context, variant, object, globals.uniforms, draw);
  draw.firstIndex = item.firstIndex;
  draw.indexCount = item.indexCount;
  draw.isMirrored = target.isMirrored != object.isMirrored;
  draw.label.object = object.source->name;
  draw.label.objectIndex = object.index;
  draw.label.queue = item.queue;
  draw.label.sortingOrder = object.source->sortingOrder;
  return draw;
}

Draw makeFullScreenDraw(FrameContext& context, const ShaderVariant& variant, const RenderTargetBinding& target,
                        const ShaderGlobals& globals, std::string name) {
  Draw draw = makeMeshDraw(context, variant, target, globals, getFullScreenQuad());
  draw.isMirrored = false;
  draw.label.object = std::move(name);
  return draw;
}

}  // namespace fragscope::pipeline
