// Program linking, texture allocation and texture upload.
#include "webgl/objects.h"

#include <array>
#include <cassert>

namespace fragscope::webgl {
namespace {

std::string readInfoLog(void (*getLog)(GLuint, GLsizei, GLsizei*, GLchar*), GLuint name) {
  std::array<char, 1024> text{};
  getLog(name, text.size(), nullptr, text.data());
  return text.data();
}

}  // namespace

ProgramObject linkProgram(const char* vertexSource, const char* fragmentSource, std::string& log) {
  ProgramObject program = ProgramObject::create();
  const std::array shaders{glCreateShader(GL_VERTEX_SHADER), glCreateShader(GL_FRAGMENT_SHADER)};
  glShaderSource(shaders[0], 1, &vertexSource, nullptr);
  glShaderSource(shaders[1], 1, &fragmentSource, nullptr);
  for (const GLuint shader : shaders) {
    glCompileShader(shader);
    glAttachShader(program.name(), shader);
  }
  glLinkProgram(program.name());
  GLint linkStatus = GL_FALSE;
  glGetProgramiv(program.name(), GL_LINK_STATUS, &linkStatus);
  for (const GLuint shader : shaders) {
    if (linkStatus == GL_FALSE) log += readInfoLog(glGetShaderInfoLog, shader);
    glDeleteShader(shader);
  }
  if (linkStatus != GL_FALSE) return program;
  log += readInfoLog(glGetProgramInfoLog, program.name());
  return {};
}

GLenum toGlInternalFormat(PixelFormat format) {
  constexpr auto kFormats =
      std::to_array<GLenum>({GL_RGBA8, GL_SRGB8_ALPHA8, GL_RGBA16F, GL_RGBA32F, GL_DEPTH24_STENCIL8});
  return kFormats[static_cast<size_t>(format)];
}

GLenum toGlTextureTarget(TextureDimension dimension) {
  constexpr auto kTargets =
      std::to_array<GLenum>({GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_3D, GL_TEXTURE_2D_ARRAY});
  return kTargets[static_cast<size_t>(dimension)];
}

GLenum toGlChannelType(PixelFormat format) { return getBytesPerPixel(format) == 16 ? GL_FLOAT : GL_UNSIGNED_BYTE; }

TextureObject allocateTexture(TextureDimension dimension, const Image& base, int levelCount) {
  TextureObject texture = TextureObject::create();
  const GLenum bindTarget = toGlTextureTarget(dimension);
  glBindTexture(bindTarget, texture.name());
  if (dimension == TextureDimension::Texture2D || dimension == TextureDimension::Cube) {
    glTexStorage2D(bindTarget, levelCount, toGlInternalFormat(base.format), base.width, base.height);
  } else {
    glTexStorage3D(bindTarget, levelCount, toGlInternalFormat(base.format), base.width, base.height, base.layerCount);
  }
  return texture;
}

void uploadLevel(TextureDimension dimension, int level, const Image& image) {
  assert(image.bytes.size() ==
             static_cast<size_t>(image.width) * image.height * image.layerCount * getBytesPerPixel(image.format) &&
         "GL reads the entire image from `bytes`");
  const GLenum type = toGlChannelType(image.format);
  if (dimension == TextureDimension::Texture2D || dimension == TextureDimension::Cube) {
    const GLenum firstFace = dimension == TextureDimension::Cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : GL_TEXTURE_2D;
    const size_t faceBytes = image.bytes.size() / image.layerCount;
    for (int face = 0; face < image.layerCount; ++face) {
      glTexSubImage2D(firstFace + face, level, 0, 0, image.width, image.height, GL_RGBA, type,
                      &image.bytes[face * faceBytes]);
    }
  } else {
    glTexSubImage3D(toGlTextureTarget(dimension), level, 0, 0, 0, image.width, image.height, image.layerCount, GL_RGBA,
                    type, image.bytes.data());
  }
}

}  // namespace fragscope::webgl
