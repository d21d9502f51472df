// Reads cameras, image effects, render targets, lights and environment settings.
#include <algorithm>

#include "core/limits.h"
#include "core/text.h"
#include "scene/messages.h"
#include "scene/parse_context.h"

namespace fragscope::scene {
namespace {

using Kind = Json::Kind;

template <typename... Name>
constexpr std::array<std::string_view, sizeof...(Name)> makeNames(Name... names) {
  return {names...};
}

glm::vec3 readRgb(const Field& field, glm::vec3 fallback) { return field.readColor({fallback, 1}); }

uint32_t readCullingMask(const Field& field) {
  if (!field) return ~0U;
  uint32_t mask = 0;
  for (const float layer : field.readFloats()) {
    if (layer >= 0 && layer < 32 && layer == std::floor(layer)) {
      mask |= 1U << static_cast<int>(layer);
    } else {
      field.reportWrongValue("an array of integers from 0 to 31", formatNumber(layer));
    }
  }
  return mask;
}

void readShadows(ObjectReader& fields, Light& light) {
  const Field shadows = fields["shadows"];
  if (shadows.hasKind(Kind::Boolean)) {
    light.shadows = shadows.readBool(false) ? Shadows::Soft : Shadows::None;
  } else {
    light.shadows = shadows.readEnum(makeNames("none", "hard", "soft"), Shadows::None);
  }
  light.shadowStrength = fields["shadowStrength"].readFloat(light.shadowStrength, 0, 1);
  light.shadowBias = fields["shadowBias"].readFloat(light.shadowBias, 0);
  light.shadowNormalBias = fields["shadowNormalBias"].readFloat(light.shadowNormalBias, 0);
  light.shadowNearPlane = fields["shadowNearPlane"].readPositiveFloat(light.shadowNearPlane);
  light.shadowResolution = fields["shadowResolution"].readInt(light.shadowResolution, 16, kMaxRenderTargetSize / 2);
}

Light readLight(const Field& field, ParseContext& context) {
  ObjectReader fields(field);
  Light light;
  light.name = fields["name"].readString("light " + std::to_string(context.scene.lights.size()));
  light.type = fields["type"].readEnum(makeNames("directional", "point", "spot"), light.type);
  readPose(fields, light.transform);
  light.parent = context.objects.resolve(fields["parent"]);
  light.color = readRgb(fields["color"], light.color);
  light.intensity = fields["intensity"].readFloat(light.intensity, 0);
  light.range = fields["range"].readPositiveFloat(light.range);
  light.spotAngle = fields["spotAngle"].readFloat(light.spotAngle, 1, 179);
  light.renderMode = fields["renderMode"].readEnum(makeNames("auto", "important", "notImportant"), light.renderMode);
  light.cullingMask = readCullingMask(fields["cullingMask"]);
  if (const Field cookie = fields["cookie"]) {
    TextureDefaults slot{light.type == LightType::Point ? TextureDimension::Cube : TextureDimension::Texture2D};
    if (light.type == LightType::Spot) slot.base.sampler.wrap = Wrap::Clamp;
    light.cookie = readTexture(cookie, slot, context);
  }
  light.cookieSize = fields["cookieSize"].readPositiveFloat(light.cookieSize);
  readShadows(fields, light);
  light.animation = readAnimation(fields, {"position", "rotation", "color", "intensity"}, nullptr, context);
  return light;
}

int readPass(const Field& field, const Material& material) {
  if (!field || material.shader->hasErrors) return kNone;
  const std::vector<shaderlab::Pass>& passes = material.shader->passes;
  const auto hasName = [&](const shaderlab::Pass& pass) { return equalsIgnoringCase(pass.name, field.json().text); };
  const auto pass = field.hasKind(Kind::String) ? std::ranges::find_if(passes, hasName) - passes.begin()
                                                : field.readInt(kNone, kNone, INT16_MAX);
  if (pass < std::ssize(passes)) return static_cast<int>(pass);
  field.report(kNoSuchPass, {material.name, field.hasKind(Kind::String) ? field.readString() : formatNumber(pass),
                             formatNumber(passes.size())});
  return kNone;
}

Effect readEffect(const Field& field, ParseContext& context) {
  ObjectReader fields(field);
  Effect effect{.location = field.getLocation()};
  effect.material = readMaterialReference(fields["material"], "effect", context);
  const Material* material = effect.material != kNone ? &context.scene.materials[effect.material] : nullptr;
  const Field pass = fields["pass"];
  if (material != nullptr) effect.pass = readPass(pass, *material);
  if (!fields["material"]) pass.reportUnused("without \"material\"");
  effect.source = context.targets.resolve(fields["source"]);
  effect.destination = context.targets.resolve(fields["destination"]);
  effect.properties = readUniformValues(fields["properties"], material, context);
  effect.runsBeforeTransparent = fields["opaque"].readBool(false);
  return effect;
}

void readEffects(const Field& field, Camera& camera, ParseContext& context) {
  for (const Field& effect : field.readOneOrMany()) camera.effects.push_back(readEffect(effect, context));
}

void readProjection(ObjectReader& fields, Camera& camera) {
  const Field fov = fields["fov"];
  camera.fov = fov.readFloat(camera.fov, 0.001F, 179);
  if (const Field size = fields["orthographicSize"]) {
    camera.orthographicSize = size.readPositiveFloat(5);
  } else if (fov) {
    camera.orthographicSize.reset();
    // A near plane inherited from an orthographic camera may be at or behind the eye.
    if (camera.nearPlane <= 0) camera.nearPlane = Camera{}.nearPlane;
  }
  const Field nearPlane = fields["near"];
  const Field farPlane = fields["far"];
  const float nearDistance =
      camera.orthographicSize ? nearPlane.readFloat(camera.nearPlane) : nearPlane.readPositiveFloat(camera.nearPlane);
  const float farDistance = farPlane.readFloat(camera.farPlane);
  if (farDistance > nearDistance) {
    camera.nearPlane = nearDistance;
    camera.farPlane = farDistance;
  } else if (farPlane) {
    farPlane.reportWrongValue("greater than \"near\" (" + formatNumber(nearDistance) + ")");
  } else {
    nearPlane.reportWrongValue("less than \"far\" (" + formatNumber(farDistance) + ")");
  }
}

void readRenderSettings(ObjectReader& fields, Camera& camera) {
  camera.background = fields["background"].readColor(camera.background);
  camera.drawsSkybox = fields["clearFlags"].readEnum(makeNames("skybox", "color"), 0) == 0;
  camera.cullingMask = readCullingMask(fields["cullingMask"]);
  camera.isHdr = fields["hdr"].readBool(false);
  camera.renderingPath = fields["renderingPath"].readEnum(makeNames("forward", "deferred"), RenderingPath::Forward);
  const Field msaa = fields["msaa"];
  const int sampleCount = msaa.hasKind(Kind::Boolean) ? (msaa.readBool(false) ? 4 : 1) : msaa.readInt(1, 1, 16);
  if (sampleCount != 1 && sampleCount != 4) msaa.reportWrongValue("1 or 4");
  if (sampleCount == 4 && camera.renderingPath == RenderingPath::Deferred) {
    msaa.reportUnused("in the deferred path");
  } else if (sampleCount == 4) {
    camera.sampleCount = sampleCount;
  }
}

void readCamera(ObjectReader& fields, Camera& camera, ParseContext& context) {
  camera.name = fields["name"].readString(camera.name);
  readPose(fields, camera.transform);
  if (const Field parent = fields["parent"]) camera.parent = context.objects.resolve(parent);
  readProjection(fields, camera);
  readRenderSettings(fields, camera);
  camera.replacement = readMaterialReference(fields["replacement"], "replacement", context);
  camera.replacementTag = fields["replacementTag"].readString();
  if (!fields["replacement"]) fields["replacementTag"].reportUnused("without \"replacement\"");
  readEffects(fields["effects"], camera, context);
  Animation animation = readAnimation(fields, {"position", "rotation", "fov"}, nullptr, context);
  if (!animation.tracks.empty()) camera.animation = std::move(animation);
}

void readTargetCamera(const Field& field, ParseContext& context) {
  const Camera& main = context.scene.camera;
  Camera camera{.name = "camera " + std::to_string(context.scene.cameras.size()),
                .location = field.getLocation(),
                .transform = main.transform,
                .parent = main.parent,
                .fov = main.fov,
                .nearPlane = main.nearPlane,
                .farPlane = main.farPlane,
                .orthographicSize = main.orthographicSize,
                .background = main.background};
  ObjectReader fields(field);
  if (!fields["position"] && !fields["rotation"] && !fields["lookAt"]) camera.animation = main.animation;
  readCamera(fields, camera, context);
  camera.mirror = context.objects.resolve(fields["mirror"]);
  const Field targets = fields["target"];
  for (const Field& name : targets.readOneOrMany()) {
    const int target = context.targets.resolve(name);
    if (target == kNone) return;
    const Target& added = context.scene.targets[target];
    const Target& first = context.scene.targets[camera.targets.empty() ? target : camera.targets.front()];
    if (added.size != first.size || added.scale != first.scale || std::ranges::contains(camera.targets, target) ||
        camera.targets.size() == kMaxColorTargets) {
      return targets.reportWrongValue(
          formatMessage("at most {} distinct targets of equal size", {formatCount(kMaxColorTargets)}),
          formatMessage("\"{}\" at index {}", {added.name, formatCount(camera.targets.size())}));
    }
    camera.targets.push_back(target);
  }
  if (camera.targets.empty()) return field.report(kMissingKey, {"an entry of \"cameras\"", "\"target\""});
  context.scene.cameras.push_back(std::move(camera));
}

Ambient readAmbient(const Field& field, bool hasSkybox) {
  Ambient ambient;
  if (field.hasKind(Kind::Object)) {
    ObjectReader fields(field);
    ambient.mode = Ambient::Mode::Gradient;
    ambient.sky = readRgb(fields["sky"], ambient.sky);
    ambient.equator = readRgb(fields["equator"], {0.114F, 0.125F, 0.133F});
    ambient.ground = readRgb(fields["ground"], {0.047F, 0.043F, 0.035F});
  } else if (field.hasKind(Kind::String) && equalsIgnoringCase(field.readString(), "skybox")) {
    if (hasSkybox) ambient.mode = Ambient::Mode::Skybox;
    if (!hasSkybox) field.report(kMissingKey, {"ambient light from the skybox", "\"skybox\""});
  } else {
    ambient.sky = ambient.equator = ambient.ground = readRgb(field, ambient.sky);
  }
  return ambient;
}

Fog readFog(const Field& field) {
  ObjectReader fields(field);
  Fog fog;
  fog.mode = fields["mode"].readEnum(makeNames("linear", "exponential", "exponentialSquared"), fog.mode);
  fog.color = readRgb(fields["color"], fog.color);
  fog.density = fields["density"].readFloat(fog.density, 0);
  fog.start = fields["start"].readFloat(fog.start);
  fog.end = fields["end"].readFloat(fog.end);
  return fog;
}

Quality readQuality(const Field& field) {
  ObjectReader fields(field);
  Quality quality;
  quality.pixelLightCount = fields["pixelLightCount"].readInt(quality.pixelLightCount, 0, kMaxLights);
  quality.shadowDistance = fields["shadowDistance"].readPositiveFloat(quality.shadowDistance);
  quality.shadowCascades = fields["shadowCascades"].readInt(quality.shadowCascades, 1, 4);
  quality.screenSpaceShadows = fields["screenSpaceShadows"].readBool(quality.screenSpaceShadows);
  return quality;
}

}  // namespace

std::optional<glm::ivec2> readSize(const Field& field) {
  const std::span<const float> extents = field.readFloats(2, 2);
  if (extents.empty()) return std::nullopt;
  if (std::ranges::any_of(extents, [](float extent) { return extent < 1 || extent != std::floor(extent); })) {
    field.reportWrongValue("2 integers >= 1");
  } else if (std::ranges::max(extents) > kMaxRenderTargetSize) {
    field.report(kLimitExceeded, {"\"size\"", formatCount(extents[0]) + 'x' + formatCount(extents[1]),
                                  formatCount(kMaxRenderTargetSize) + " pixels per axis"});
  } else {
    return glm::ivec2(extents[0], extents[1]);
  }
  return std::nullopt;
}

void readTargets(const Field& field, ParseContext& context) {
  for (const Field& member : field.readMembers()) {
    ObjectReader fields(member);
    Target target{.name = std::string(member.name())};
    const Field size = fields["size"];
    const Field scale = fields["scale"];
    selectExclusiveField({size, scale});
    target.size = readSize(size);
    target.scale = scale.readFloat(1, 0.001F, 4);
    if (const Field format = fields["format"]) {
      target.format = format.readEnum(makeNames("rgba8", "srgb", "half", "float"), PixelFormat::Rgba8);
    }
    readSampler(fields, target.sampler);
    context.targets.add(target.name, static_cast<int>(context.scene.targets.size()));
    context.scene.targets.push_back(std::move(target));
  }
}

void readLights(const Field& field, ParseContext& context) {
  std::vector<Light>& lights = context.scene.lights;
  if (!field) lights.push_back({.name = "light 0", .transform = {.rotation = {50, -30, 0}}});
  const std::vector<Field> items = field.readArray();
  if (!field.checkLimit("the number of lights", items.size(), kMaxLights)) return;
  for (const Field& item : items) lights.push_back(readLight(item, context));
}

void readCameras(const Field& main, const Field& others, const Field& effects, ParseContext& context) {
  Camera& camera = context.scene.camera;
  camera.name = "camera";
  camera.location = main.getLocation();
  ObjectReader fields(main);
  readCamera(fields, camera, context);
  readEffects(effects, camera, context);
  for (const Field& other : others.readArray()) readTargetCamera(other, context);
}

void readEnvironment(ObjectReader& fields, ParseContext& context) {
  Scene& scene = context.scene;
  const Field skybox = fields["skybox"];
  if (!skybox.hasKind(Kind::Boolean)) {
    scene.skybox = readMaterialReference(skybox, "skybox", context);
  } else if (skybox.readBool(false)) {
    scene.skybox = addBuiltinMaterial("Skybox/Procedural", context);
  }
  scene.ambient = readAmbient(fields["ambient"], scene.skybox != kNone);
  scene.reflectionIntensity = fields["reflectionIntensity"].readFloat(1, 0);
  if (const Field fog = fields["fog"]) scene.fog = readFog(fog);
  scene.quality = readQuality(fields["quality"]);
}

}  // namespace fragscope::scene
