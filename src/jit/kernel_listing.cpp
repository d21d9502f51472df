#include "jit/kernel_listing.h"

#include <algorithm>
#include <string_view>
#include <utility>

namespace fragscope::jit {
namespace {

// Returns "." and the name of each feature that is enabled.
std::string formatFeatures(std::initializer_list<std::pair<bool, std::string_view>> features) {
  std::string text;
  for (const auto& [isEnabled, name] : features) {
    if (isEnabled) text.append(".").append(name);
  }
  return text;
}

std::string formatFeatures(const DepthStencilKey& key) {
  const std::string zTest = "zTest" + std::string(kCompareFunctionNames[static_cast<size_t>(key.zTest)]);
  return formatFeatures({{key.zTest != CompareFunction::Always, zTest},
                         {key.zWrite, "zWrite"},
                         {key.stencil != StencilFace{}, "stencil"}});
}

struct Signature {
  std::string name;
  // The parameters of `run`.
  std::vector<std::string_view> parameterNames;
};

Signature makeSignature(const VertexKernelKey& key) {
  return {"vertex" + formatFeatures({{key.perturbed, "perturbed"}}),
          {"table", "workspace", "firstVertex", "endVertex", "output"}};
}

Signature makeSignature(const CoverageKernelKey& key) {
  return {"coverage" + formatFeatures(key.test) +
              formatFeatures({{key.sampleCount > 1, "msaa"},
                              {!key.queuesQuads, "depthOnly"},
                              {key.writesVisibility, "visibility"},
                              {key.scissored, "scissor"},
                              {key.skipsEdgeTests, "fullTile"},
                              {key.perturbed, "perturbed"}}),
          {"table", "workspace", "interpolants", "queueEnd"}};
}

Signature makeSignature(const FragmentKernelKey& key) {
  return {"fragment" + formatFeatures(key.lateTest) +
              formatFeatures({{key.blend.enabled, "blend"},
                              {key.sampleCount > 1, "msaa"},
                              {key.alphaToCoverage, "alphaToCoverage"},
                              {key.mergesQuads, "mergedQuads"},
                              {key.perturbed, "perturbed"},
                              {key.traced, "traced"}}),
          {"table", "workspace", "firstQuad", "endQuad"}};
}

}  // namespace

std::vector<KernelListing> listKernels(const KernelCache& cache, const std::map<uint32_t, std::string>& programNames) {
  std::vector<KernelListing> listings;
  cache.forEachKernel([&](uint32_t programId, const KernelKey& key, const Kernel& kernel) {
    const Signature signature = std::visit([](const auto& typedKey) { return makeSignature(typedKey); }, key);
    const auto program = programNames.find(programId);
    const std::string name = (program == programNames.end() ? "" : program->second + ".") + signature.name +
                             formatFeatures({{kernel.module().usesLoopFission, "fission"}});
    listings.push_back({name, addNameSection(kernel.module(), name, signature.parameterNames)});
  });
  std::ranges::sort(listings, {},
                    [](const KernelListing& listing) { return std::tie(listing.name, listing.moduleBytes); });
  return listings;
}

}  // namespace fragscope::jit
