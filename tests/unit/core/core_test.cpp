#include <catch_amalgamated.hpp>

#include "core/files.h"
#include "core/render_state.h"
#include "core/text.h"
#include "core/texture.h"

using namespace fragscope;

TEST_CASE("resolvePath resolves against the referencing file's directory") {
  CHECK(resolvePath("/a/b/scene.json", "..\\c/./x.png") == "/a/c/x.png");
  CHECK(resolvePath("/a/scene.json", "../../x.png") == "/x.png");
  CHECK(resolvePath("scene.json", "../x.png") == "../x.png");
  CHECK(resolvePath("https://example.com/a/scene.json", "../../x.png") == "https://example.com/x.png");
}

TEST_CASE("formatMessage does not expand placeholders inside arguments") {
  CHECK(formatMessage("{} and {}, {0}", {"{1}", "b"}) == "{1} and b, {1}");
}

TEST_CASE("findClosestMatch returns only close matches") {
  CHECK(findClosestMatch("zwrit", kRenderStateCommandNames) == "ZWrite");
  CHECK(findClosestMatch("Lighting", kRenderStateCommandNames).empty());
}

TEST_CASE("formatRenderState produces ShaderLab syntax") {
  RenderState state;
  state.blend = true;
  state.colorBlend = {BlendFactor::SrcAlpha, BlendFactor::One};
  state.colorMask = 14;
  state.stencil.front.pass = StencilOp::IncrWrap;
  CHECK(formatRenderState(state, RenderStateCommand::Blend) == "SrcAlpha One, One Zero");
  CHECK(formatRenderState(state, RenderStateCommand::ColorMask) == "RGB");
  CHECK(formatRenderState(state, RenderStateCommand::Stencil) == "{ Ref 0 PassFront IncrWrap PassBack Keep }");
}

TEST_CASE("linear 0.5 encodes to sRGB 188") { CHECK(std::lround(linearToSrgb(0.5F) * 255) == 188); }
