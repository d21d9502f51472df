// Reads textures: image files, samples, pixel arrays, text and render targets.
#include <algorithm>

#include "core/limits.h"
#include "core/text.h"
#include "scene/images.h"
#include "scene/importers.h"
#include "scene/messages.h"
#include "scene/parse_context.h"
#include "scene/sample_textures.h"

namespace fragscope::scene {
namespace {

using Kind = Json::Kind;

constexpr auto kDimensionNames = std::to_array<std::string_view>({"2d", "cube", "3d", "array"});

// Returns `dimension` as the quoted value of the key "shape".
std::string quoteDimension(TextureDimension dimension) {
  return quoteJson(kDimensionNames[static_cast<size_t>(dimension)]);
}

// Returns the size and format of a decoded image, such as "256x128 RGBA8".
std::string describeImage(const Image& image) {
  return formatMessage("{}x{} {}", {formatCount(image.width), formatCount(image.height),
                                    image.format == PixelFormat::RgbaHalf ? "RGBA16F" : "RGBA8"});
}

// The settings that determine a texture's contents, as opposed to how it is sampled.
struct TextureDescriptor {
  // `file`, `faces`, `layers`, `pixels` or `text`.
  Field source;
  Field size;
  TextureDimension dimension = TextureDimension::Texture2D;
  PixelFormat format = PixelFormat::Rgba8;
  std::string fontPath;
  bool isDistanceField = false;
  bool isSrgb = true;
  bool hasMipmaps = true;
};

std::optional<Image> loadImage(const Field& file, TextureDimension dimension, ParseContext& context) {
  if (!file.hasKind(Kind::String)) {
    file.reportWrongValue("a path");
    return std::nullopt;
  }
  if (file.readString().starts_with(kSamplePrefix)) {
    std::optional<Image> image = generateSample(file.readString(), dimension);
    if (!image) file.reportUnknownName("sample", getSampleNames());
    return image;
  }
  const std::string path = context.readPath(file);
  const std::shared_ptr<const File> contents = context.assets.readFile(path, file.getLocation(), context.diagnostics);
  if (!contents) return std::nullopt;
  std::optional<Image> image = decodeImage(contents->bytes, path, file.getLocation(), context.diagnostics);
  if (image && dimension == TextureDimension::Cube) return convertToCubeMap(*image);
  return image;
}

std::optional<Image> stackImages(const Field& filesField, TextureDimension dimension, ParseContext& context) {
  const std::vector<Field> files = filesField.readArray();
  if (dimension == TextureDimension::Cube ? files.size() != kCubeFaceCount : files.empty()) {
    filesField.reportWrongValue(dimension == TextureDimension::Cube ? "an array of 6 files (+X, -X, +Y, -Y, +Z, -Z)"
                                                                    : "a non-empty array of files");
    return std::nullopt;
  }
  Image stack{.layerCount = 0};
  for (const Field& file : files) {
    // Continues after a failure, so that all missing files are requested in one round trip.
    const std::optional<Image> image = loadImage(file, TextureDimension::Texture2D, context);
    if (!image) continue;
    if (stack.layerCount == 0) {
      stack = {image->format, image->width, image->height, 0};
      const glm::ivec3 size(stack.width, stack.height, files.size());
      if (!checkImageSize(size, stack.format, filesField.getLocation(), context.diagnostics)) return std::nullopt;
    }
    if (image->format != stack.format || image->width != stack.width || image->height != stack.height) {
      file.report(kImageMismatch, {file.readString(), describeImage(*image), describeImage(stack)});
      return std::nullopt;
    }
    if (dimension == TextureDimension::Cube && image->width != image->height) {
      file.report(kNonSquareFace, {file.readString(), describeImage(*image)});
      return std::nullopt;
    }
    stack.bytes.append_range(image->bytes);
    ++stack.layerCount;
  }
  if (stack.layerCount != std::ssize(files)) return std::nullopt;
  if (dimension == TextureDimension::Cube) flipRows(stack);
  return stack;
}

std::optional<Image> makeImageFromPixels(const TextureDescriptor& descriptor, ParseContext& context) {
  glm::ivec3 size(1);
  const std::span<const float> extents = descriptor.size.readFloats(2, 3);
  for (int axis = 0; axis < std::ssize(extents); ++axis)
    size[axis] = static_cast<int>(std::clamp(extents[axis], 1.0F, 1e6F));
  if (!checkImageSize(size, descriptor.format, descriptor.source.getLocation(), context.diagnostics))
    return std::nullopt;
  const bool isCube = descriptor.dimension == TextureDimension::Cube;
  if (extents.empty() || (isCube && (size.z != kCubeFaceCount || size.x != size.y)) ||
      (descriptor.dimension == TextureDimension::Texture2D && size.z != 1)) {
    const std::string_view expected = isCube                                                ? "[n, n, 6]"
                                      : descriptor.dimension == TextureDimension::Texture2D ? "[width, height]"
                                                                                            : "[width, height, layers]";
    const std::string actual =
        extents.empty()
            ? ""
            : formatMessage(", got [{}, {}, {}]", {formatCount(size.x), formatCount(size.y), formatCount(size.z)});
    descriptor.source.report(kMissingKey,
                             {"\"pixels\"", formatMessage("a \"size\" of {} for shape {}{}",
                                                          {expected, quoteDimension(descriptor.dimension), actual})});
    return std::nullopt;
  }
  const size_t componentCount = size_t{4} * size.x * size.y * size.z;
  const std::span<const float> numbers = descriptor.source.readFloats(componentCount, componentCount);
  if (numbers.empty()) return std::nullopt;
  const auto* nextTexel = reinterpret_cast<const glm::vec4*>(numbers.data());
  Image image = generateImage(descriptor.format, size, [&](glm::ivec3) { return *nextTexel++; });
  if (isCube) flipRows(image);
  return image;
}

std::optional<Image> makeImageFromText(const TextureDescriptor& descriptor, ParseContext& context,
                                       Diagnostics& cachedWarnings) {
  const Location location = descriptor.source.getLocation();
  const Importers* importers = context.assets.requireImporters("a text texture", location, context.diagnostics);
  if (importers == nullptr) return std::nullopt;
  TextImageDescriptor textDescriptor{.text = descriptor.source.readString(),
                                     .fontPath = descriptor.fontPath,
                                     .isDistanceField = descriptor.isDistanceField};
  textDescriptor.size = readSize(descriptor.size).value_or(textDescriptor.size);
  const int maxExtent = std::max(textDescriptor.size.x, textDescriptor.size.y);
  if (!descriptor.source.checkLimit("the length of \"text\"", textDescriptor.text.size(), kMaxTextBytes, " bytes") ||
      !descriptor.size.checkLimit("the width or height of a text texture", maxExtent, kMaxTextTextureSize, " texels")) {
    return std::nullopt;
  }
  std::optional<Image> image = importers->rasterizeText(textDescriptor, location, context.assets, cachedWarnings);
  if (image && descriptor.dimension == TextureDimension::Cube) return convertToCubeMap(*image);
  return image;
}

// Diagnostics reported to `cachedWarnings` are stored with the texture and repeated on each cache hit.
std::optional<Image> makeImage(const TextureDescriptor& descriptor, ParseContext& context,
                               Diagnostics& cachedWarnings) {
  if (descriptor.source.name() == "pixels") return makeImageFromPixels(descriptor, context);
  if (descriptor.source.name() == "text") return makeImageFromText(descriptor, context, cachedWarnings);
  if (descriptor.source.name() == "faces" || descriptor.source.name() == "layers") {
    if (descriptor.dimension != TextureDimension::Texture2D)
      return stackImages(descriptor.source, descriptor.dimension, context);
    descriptor.source.report(kWrongValue, {"shape", R"("cube", "3d" or "array" for an array of files)",
                                           quoteDimension(descriptor.dimension)});
    return std::nullopt;
  }
  return loadImage(descriptor.source, descriptor.dimension, context);
}

// Returns a key that is equal only for descriptors that produce identical textures.
std::string makeCacheKey(const TextureDescriptor& descriptor, const ParseContext& context) {
  std::string key = "texture ";
  for (const int option : {static_cast<int>(descriptor.dimension), static_cast<int>(descriptor.format),
                           int{descriptor.isDistanceField}, int{descriptor.isSrgb}, int{descriptor.hasMipmaps}}) {
    key += static_cast<char>('0' + option);
  }
  const auto append = [&](std::string_view part) { key.append(part).push_back('\0'); };
  append(descriptor.fontPath);
  for (const Field* field : {&descriptor.source, &descriptor.size}) {
    if (!*field) continue;
    const Json& json = field->json();
    append(json.key == "text" ? "text" : "");
    append(json.text);
    append({reinterpret_cast<const char*>(json.numbers.data()), json.numbers.size() * sizeof(float)});
    for (const Json& item : json.items) append(item.text);
  }
  if (!descriptor.source.json().text.starts_with(kSamplePrefix)) append(resolvePath(context.scene.file, "."));
  return key;
}

std::shared_ptr<const Texture> buildTexture(TextureDescriptor descriptor, ParseContext& context) {
  descriptor.isSrgb = descriptor.isSrgb && context.scene.isLinearColorSpace;
  const auto build = [&](Diagnostics& cachedWarnings) {
    std::optional<Image> image = makeImage(descriptor, context, cachedWarnings);
    if (!image) return std::shared_ptr<const Texture>();
    if (descriptor.isSrgb && image->format == PixelFormat::Rgba8) image->format = PixelFormat::Srgb8;
    return makeTexture(std::move(*image), descriptor.dimension, descriptor.hasMipmaps);
  };
  return context.getOrBuildTexture(makeCacheKey(descriptor, context), descriptor.source, build);
}

bool isColorTexture(const Field& source, const TextureDefaults& defaults) {
  return !defaults.isNormalMap && !(source && isDataSample(source.json().text));
}

TextureDimension readDimension(const Field& field, const Field& source, const TextureDefaults& defaults) {
  const TextureDimension implied = !source                     ? TextureDimension::Texture2D
                                   : source.name() == "faces"  ? TextureDimension::Cube
                                   : source.name() == "layers" ? TextureDimension::Texture2DArray
                                                               : TextureDimension::Texture2D;
  const TextureDimension dimension = field.readEnum(kDimensionNames, defaults.dimension.value_or(implied));
  if (!defaults.dimension || dimension == *defaults.dimension) return dimension;
  field.reportWrongValue(quoteDimension(*defaults.dimension) + " to match the shader's declaration");
  return *defaults.dimension;
}

TextureDescriptor readTextureDescriptor(ObjectReader& fields, const Field& source, const TextureDefaults& defaults,
                                        ParseContext& context) {
  TextureDescriptor descriptor{source, fields["size"]};
  descriptor.dimension = readDimension(fields["shape"], source, defaults);
  constexpr PixelFormat kFormats[] = {PixelFormat::Rgba8, PixelFormat::RgbaHalf, PixelFormat::RgbaFloat};
  descriptor.format =
      kFormats[fields["format"].readEnum(std::to_array<std::string_view>({"rgba8", "half", "float"}), 0)];
  if (const Field font = fields["font"]) descriptor.fontPath = context.readPath(font);
  descriptor.isDistanceField = fields["distanceField"].readBool(false);
  descriptor.isSrgb = fields["srgb"].readBool(isColorTexture(source, defaults));
  descriptor.hasMipmaps = fields["mipmaps"].readBool(true);

  const std::string_view kind = source ? source.name() : "";
  if (kind != "pixels") fields["format"].reportUnused("without \"pixels\"");
  if (kind != "pixels" && kind != "text") descriptor.size.reportUnused("without \"pixels\" or \"text\"");
  for (const std::string_view key : {"font", "distanceField"}) {
    if (kind != "text") fields[key].reportUnused("without \"text\"");
  }
  return descriptor;
}

glm::vec2 readVec2(const Field& field, glm::vec2 fallback) {
  const std::span<const float> numbers = field.readFloats(2, 2);
  return numbers.empty() ? fallback : glm::vec2(numbers[0], numbers[1]);
}

void assignTexture(std::shared_ptr<const Texture> texture, TextureAssignment& assignment) {
  if (!texture) return;
  assignment.texture = std::move(texture);
  assignment.target = kNone;
}

void assignTarget(const Field& name, TextureDimension dimension, TextureAssignment& assignment, ParseContext& context) {
  const int target = context.targets.resolve(name);
  if (target == kNone) return;
  if (dimension != TextureDimension::Texture2D)
    return name.report(kWrongValue, {"shape", R"("2d" for a target)", quoteDimension(dimension)});
  assignment.texture = nullptr;
  assignment.target = target;
  assignment.sampler = context.scene.targets[target].sampler;
}

}  // namespace

void readSampler(ObjectReader& fields, Sampler& sampler) {
  constexpr auto kFilterNames = std::to_array<std::string_view>({"point", "bilinear", "trilinear"});
  constexpr auto kWrapNames = std::to_array<std::string_view>({"repeat", "clamp", "mirror"});
  sampler.filter = fields["filter"].readEnum(kFilterNames, sampler.filter);
  sampler.wrap = fields["wrap"].readEnum(kWrapNames, sampler.wrap);
}

TextureAssignment readTexture(const Field& field, const TextureDefaults& defaults, ParseContext& context) {
  TextureAssignment assignment = defaults.base;
  if (field.hasKind(Kind::String)) {
    const Field absent(nullptr, "size", field.document());
    const Field file(&field.json(), "file", field.document());
    const TextureDimension dimension = defaults.dimension.value_or(TextureDimension::Texture2D);
    assignTexture(
        buildTexture({.source = file, .size = absent, .dimension = dimension, .isSrgb = isColorTexture(file, defaults)},
                     context),
        assignment);
  } else if (field.hasKind(Kind::Object)) {
    ObjectReader fields(field);
    const Field source = selectExclusiveField(
        {fields["file"], fields["faces"], fields["layers"], fields["pixels"], fields["text"], fields["target"]});
    const TextureDescriptor descriptor = readTextureDescriptor(fields, source, defaults, context);
    if (source && source.name() == "target") {
      assignTarget(source, descriptor.dimension, assignment, context);
    } else if (source) {
      assignTexture(buildTexture(descriptor, context), assignment);
    }
    readSampler(fields, assignment.sampler);
    assignment.tiling = readVec2(fields["tiling"], assignment.tiling);
    assignment.offset = readVec2(fields["offset"], assignment.offset);
  } else {
    field.reportWrongValue("a path or a texture object");
  }
  if (!assignment.texture && assignment.target == kNone) {
    assignment.texture = getDefaultTexture("gray", defaults.dimension.value_or(TextureDimension::Texture2D),
                                           context.scene.isLinearColorSpace);
  }
  return assignment;
}

}  // namespace fragscope::scene
