// The diagnostics of the ShaderLab layer.
#pragma once

#include "core/diagnostics.h"

namespace fragscope::shaderlab::messages {

// Files.
inline constexpr auto kUnreadable = defineError("shaderlab.unreadable", "cannot read shader '{}': {}",
                                                "Paths are relative to the file that references them.");
inline constexpr auto kTooLarge = defineError("shaderlab.too-large", "the shader is {1} bytes long (maximum {0})",
                                              "Check that this file is a shader.");
inline constexpr auto kTooMany = defineError("shaderlab.too-many", "too many {0}: at least {2} (maximum {1})",
                                             "Split the shader into several shaders.");

// Pasted text.
inline constexpr auto kUtf16 = defineError("shaderlab.utf16", "the file is encoded as UTF-16", "Save it as UTF-8.");
inline constexpr auto kLfsPointer = defineError("shaderlab.lfs-pointer", "the file is a Git LFS pointer, not a shader",
                                                "Run `git lfs pull` in its repository.");
inline constexpr auto kWebPage = defineError("shaderlab.web-page", "the file is an HTML web page, not a shader",
                                             "Download the raw file instead of the page that displays it.");
inline constexpr auto kMarkdownFence =
    defineError("shaderlab.markdown-fence", "a Markdown code fence was pasted with the shader",
                "Keep only the text between the ``` lines.");
inline constexpr auto kLineNumbers =
    defineError("shaderlab.line-numbers", "a column of line numbers was pasted with the shader", "Remove the numbers.");
inline constexpr auto kHtmlEntity =
    defineError("shaderlab.html-entity", "the code contains HTML entities such as &lt;",
                "Write the characters themselves: < for &lt;, & for &amp;, \" for &quot;.");
inline constexpr auto kMissingShaderBlock =
    defineError("shaderlab.lone-pass", "the ShaderLab code has no enclosing Shader block",
                "A file has the form Shader \"Name\" { SubShader { Pass { ... } } }.");
inline constexpr auto kBareHlsl =
    defineError("shaderlab.lone-function", "the HLSL code has no enclosing Shader block",
                "Put it in Shader \"Name\" { SubShader { Pass { CGPROGRAM ... ENDCG } } }.");
inline constexpr auto kGlsl = defineError("shaderlab.glsl", "the file is GLSL; expected ShaderLab and HLSL",
                                          "In a CGPROGRAM block, vec3 is float3, mix is lerp and fract is frac.");
inline constexpr auto kConfusable =
    defineError("shaderlab.look-alike", "'{0}' is a {2}, not the ASCII character {1}",
                "Replace it with {1}. Blog software and input methods substitute these characters.");

// Syntax.
inline constexpr auto kExpected = defineError("shaderlab.expected", "expected {}, found {}", "{2}");
inline constexpr auto kUnknownKeyword = defineError("shaderlab.unknown-word", "{} is not {}", "{2}");
inline constexpr auto kMisplaced =
    defineError("shaderlab.misplaced", "{0} is not allowed in this block; it is valid only in {1}",
                "Move it, or look for a missing or extra brace before it.");
inline constexpr auto kUnterminated = defineError("shaderlab.unclosed", "unterminated {0}", "Add the missing {1}.");
inline constexpr auto kUnbalancedComment =
    defineWarning("shaderlab.unbalanced-comment", "this comment contains a /* with no matching */, which Unity rejects",
                  "ShaderLab comments nest. Here, this and later comments end at their first */.");
inline constexpr auto kErrorDirective =
    defineError("shaderlab.error-directive", "#{}", "Remove the directive to compile the shader.");
inline constexpr auto kWarningDirective =
    defineWarning("shaderlab.warning-directive", "#{}", "Remove the directive to suppress this warning.");
inline constexpr auto kTrailingText =
    defineWarning("shaderlab.trailing-text", "text after the Shader's closing brace is ignored",
                  "A file contains one shader. If this text is part of it, remove the extra }.");
inline constexpr auto kNoEffect = defineWarning("shaderlab.no-effect", "{} has no effect", "{1}");
inline constexpr auto kUnknownTag =
    defineWarning("shaderlab.unknown-tag", "the tag \"{}\" has no effect", "Did you mean {1}?");
inline constexpr auto kUnknownLightMode =
    defineWarning("shaderlab.unknown-light-mode", "unknown LightMode \"{}\"; the pass is never drawn", "{1}");
inline constexpr auto kInvalidQueue =
    defineError("shaderlab.bad-queue", "invalid render queue '{}'",
                "Use Background, Geometry, AlphaTest, Transparent or Overlay with an optional offset, or 0 to 5000.");
inline constexpr auto kInvalidQueueTag =
    defineWarning("shaderlab.bad-queue-tag", "invalid render queue '{}'; using Geometry", kInvalidQueue.hint);
inline constexpr auto kInvalidStateValue =
    defineWarning("shaderlab.bad-state-number", "invalid value {1} of {0} for {2}; expected {3}",
                  "The command keeps its previous value. Set the property to a valid value.");

// Programs.
inline constexpr auto kUnsupported =
    defineError("shaderlab.unsupported", "{} is not supported",
                "Fragscope runs Built-in pipeline vertex, fragment and surface shaders.");
inline constexpr auto kUnsupportedOnPlatform =
    defineError(kUnsupported.id, "{} is not supported on {}",
                "The platform has no such shader stage. Add a SubShader that does not use it.");
inline constexpr auto kUnsupportedTargetIndex =
    defineError(kUnsupported.id, "separate state for render target {} is not supported",
                "All render targets share one blend state and color mask. Omit the index, or use 0.");
inline constexpr auto kUnsupportedBlendOp =
    defineError(kUnsupported.id, "BlendOp {} is not supported", "Use Add, Sub, RevSub, Min or Max.");
inline constexpr auto kShaderGraph = defineError(kUnsupported.id, "a Shader Graph is not supported", kUnsupported.hint);
inline constexpr auto kComputeShader =
    defineError(kUnsupported.id, "a compute shader is not supported", kUnsupported.hint);
inline constexpr auto kSubShaderSkipped =
    defineWarning("shaderlab.subshader-skipped", "this SubShader is skipped because {}", "A later SubShader is used.");
inline constexpr auto kExcludedRenderer = defineWarning(
    "shaderlab.excluded-renderer", "this program {}, so a {} build would not run it", "Fragscope runs it regardless.");
inline constexpr auto kUnmetRequirement =
    defineWarning("shaderlab.unmet-requirement", "this {0} is skipped because it requires {1}, {2}",
                  "Unity skips it too unless its PackageRequirements are met.");
inline constexpr auto kInvalidVersionRange =
    defineError("shaderlab.bad-version-range", "invalid version restriction \"{}\"",
                "Write a minimum such as 1.2, or ranges such as [1.2.3] or [1.2,2.0);[3.0,4.0].");
inline constexpr auto kIncludedPragma =
    defineWarning("shaderlab.included-pragma", "#pragma {} is in a file included with #include, where Unity ignores it",
                  "Fragscope applies it. Use #include_with_pragmas, or move it to the .shader file.");
inline constexpr auto kNoPasses = defineError("shaderlab.nothing-to-draw", "the shader has no pass and no Fallback",
                                              "Add SubShader { Pass { ... } }.");
inline constexpr auto kMissingEntryPoint = defineError("shaderlab.missing-entry", "the program has no #pragma {0}",
                                                       "Declare the {0} entry point: #pragma {0} NAME.");
inline constexpr auto kUnknownPragma =
    defineWarning("shaderlab.unknown-pragma", "unknown #pragma {} is ignored", "{1}");
inline constexpr auto kMissingFallback =
    defineWarning("shaderlab.missing-fallback", "the Fallback \"{}\" was not found",
                  "A Fallback supplies the ShadowCaster pass. List its file in the scene's \"shaders\".");
inline constexpr auto kInvalidFallback =
    defineWarning("shaderlab.bad-fallback", "the Fallback \"{}\" is not used because of an error at {}: {}",
                  "A Fallback supplies the ShadowCaster pass.");
inline constexpr auto kInvalidUsePass =
    defineError("shaderlab.bad-use-pass", "UsePass \"{}\" fails because of an error at {}: {}", "{3}");
inline constexpr auto kAmbiguousUsePass = defineWarning(
    "shaderlab.ambiguous-use-pass", "UsePass \"{}\" imports {} passes; recent Unity versions import only the last",
    "Give each pass a unique Name.");
inline constexpr auto kMissingPass =
    defineError("shaderlab.missing-pass", "UsePass cannot find \"{}\": {}",
                "Write \"Shader name/PASS NAME\". The search covers the Unity project, "
                "this directory and the scene's \"shaders\".");

// Surface shaders.
inline constexpr auto kUnknownSurfaceOption =
    defineWarning("shaderlab.unknown-surface-option", "unknown surface option '{}' is ignored", "{1}");
inline constexpr auto kMissingFunction =
    defineError("shaderlab.missing-function", "the {} function '{}' is not defined", "{2}");
inline constexpr auto kBadSignature = defineError(
    "shaderlab.bad-signature", "'{0}({3})' does not match the signature of a {1} function", "Expected {2}.");
inline constexpr auto kOutputMismatch = defineError(
    "shaderlab.output-mismatch", "the lighting model {0} takes a {1}, but the surface function outputs a {2}",
    "Make its second parameter `inout {1} o`, or choose another model.");
inline constexpr auto kZeroWorldNormal = defineWarning(
    "shaderlab.zero-world-normal", "{0}.worldNormal is zero, because '{1}' writes Normal",
    "Use WorldNormalVector(IN, o.Normal), or WorldNormalVector(IN, float3(0, 0, 1)) for the vertex normal.");
inline constexpr auto kRequiredByUnity =
    defineWarning("shaderlab.required-by-unity", "Unity requires {0} in {1}",
                  "Add it. Fragscope substitutes a default, but Unity reports an error.");
inline constexpr auto kRedeclaredByUnity =
    defineWarning("shaderlab.redeclared-by-unity", "Unity's generated code also declares '{0}', for {1}",
                  "Remove this declaration. Fragscope accepts it, but Unity reports a redefinition.");
inline constexpr auto kMissingInstanceSetup = defineWarning(
    "shaderlab.missing-instance-setup", "the program supports instancing, but never calls UNITY_SETUP_INSTANCE_ID",
    "Call it first in the vertex function. Without it, Unity draws every instance with the first one's transform.");
inline constexpr auto kMissingOutputMember =
    defineError("shaderlab.missing-output-member", "the surface output struct '{}' has no member {}",
                "The required members are Albedo, Normal, Emission and Alpha.");

}  // namespace fragscope::shaderlab::messages
