// RAII wrappers for GL objects, and functions that create programs and textures.
#pragma once

#include <GLES3/gl3.h>

#include <string>
#include <utility>

#include "core/texture.h"

namespace fragscope::webgl {

template <void (*Generate)(GLsizei, GLuint*), void (*Delete)(GLsizei, const GLuint*)>
class GlObject {
 public:
  // Creates a null object, whose name is 0.
  GlObject() = default;
  GlObject(GlObject&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
  GlObject& operator=(GlObject&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }
  ~GlObject() {
    if (name_ != 0) Delete(1, &name_);
  }

  // Generates a new GL object.
  static GlObject create() {
    GlObject object;
    Generate(1, &object.name_);
    return object;
  }

  GLuint name() const { return name_; }

 private:
  GLuint name_ = 0;
};

// Adapt glCreateProgram and glDeleteProgram to the glGen and glDelete signatures.
inline void generateProgram(GLsizei /*count*/, GLuint* name) { *name = glCreateProgram(); }
inline void deleteProgram(GLsizei /*count*/, const GLuint* name) { glDeleteProgram(*name); }

using BufferObject = GlObject<glGenBuffers, glDeleteBuffers>;
using FramebufferObject = GlObject<glGenFramebuffers, glDeleteFramebuffers>;
using ProgramObject = GlObject<generateProgram, deleteProgram>;
using RenderbufferObject = GlObject<glGenRenderbuffers, glDeleteRenderbuffers>;
using SamplerObject = GlObject<glGenSamplers, glDeleteSamplers>;
using TextureObject = GlObject<glGenTextures, glDeleteTextures>;
using VertexArrayObject = GlObject<glGenVertexArrays, glDeleteVertexArrays>;

// Compiles and links a program. On failure, returns a null object and appends the info logs to `log`.
ProgramObject linkProgram(const char* vertexSource, const char* fragmentSource, std::string& log);

// Returns the sized internal format for `format`.
GLenum toGlInternalFormat(PixelFormat format);
// Returns the glBindTexture target for `dimension`.
GLenum toGlTextureTarget(TextureDimension dimension);
// Returns the GL data type of the channels of an Image with `format` in client memory.
GLenum toGlChannelType(PixelFormat format);

// Allocates immutable storage and leaves the texture bound. Only the format and size of `base` are used.
TextureObject allocateTexture(TextureDimension dimension, const Image& base, int levelCount);
// Uploads `image` to mip level `level` of the bound texture.
void uploadLevel(TextureDimension dimension, int level, const Image& image);

}  // namespace fragscope::webgl
