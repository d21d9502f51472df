// The diagnostics for scene files and for the images, models, fonts and materials that they reference.
#pragma once

#include "core/diagnostics.h"

namespace fragscope::scene {

// JSON syntax.
inline constexpr auto kSyntax = defineError("scene.syntax", "invalid JSON: {0}", "{1}");
inline constexpr auto kUtf16 =
    defineError("scene.utf-16", "unsupported file encoding UTF-16", "Save the file as UTF-8.");

// Keys and values.
inline constexpr auto kNewerVersion =
    defineError("scene.newer-version", "unsupported scene format version {0}; the latest supported is version {1}",
                "Update Fragscope.");
inline constexpr auto kUnknownKey =
    defineWarning("scene.unknown-key", "unknown key \"{0}\"{1}", "The valid keys are: {2}.");
inline constexpr auto kDuplicateKey =
    defineWarning("scene.duplicate-key", "duplicate key \"{0}\"; the last value is used", "Remove or rename one.");
inline constexpr auto kMissingKey = defineError("scene.missing-key", "{0} requires {1}", "");
inline constexpr auto kConflict =
    defineError("scene.conflict", "\"{0}\" and \"{1}\" are mutually exclusive", "Remove one.");
inline constexpr auto kUnusedKey = defineWarning("scene.unused-key", "\"{0}\" has no effect {1}", "");
inline constexpr auto kWrongValue = defineError("scene.wrong-value", "\"{0}\" must be {1}, got {2}", "");
inline constexpr auto kLimitExceeded = defineError("scene.limit", "{0} is {1}, which exceeds the limit of {2}", "");

// References.
inline constexpr auto kUnknownName = defineError("scene.unknown-name", "unknown {0} \"{1}\"{2}", "{3}");
inline constexpr auto kAmbiguousName =
    defineError("scene.ambiguous-name", "ambiguous reference: several objects are named \"{0}\"",
                "Give the referenced object a unique name.");
inline constexpr auto kParentCycle =
    defineError("scene.parent-cycle", "parent cycle: \"{0}\" is its own ancestor", "Remove one \"parent\".");
inline constexpr auto kNoSuchPass = defineError(
    "scene.no-such-pass", "material \"{0}\" has no pass {1}; its pass count is {2}", "Pass indices start at 0.");

// Referenced files.
inline constexpr auto kUnreadableFile =
    defineError("scene.unreadable-file", "cannot read {0}: {1}",
                "A relative path resolves against the directory of the file that contains it.");
inline constexpr auto kLfsPointer =
    defineError("scene.lfs-pointer", "{0} is a Git LFS pointer, not the file's contents",
                "Run \"git lfs pull\" in its repository.");
inline constexpr auto kUnsupportedFormat =
    defineError("scene.unsupported-format", "{0} is {1}, which is not supported", "Save it as {2}.");
inline constexpr auto kCorruptFile = defineError("scene.damaged-file", "cannot read {0} as {1}: {2}", "");
inline constexpr auto kImageMismatch =
    defineError("scene.unequal-images", "{0} is {1}; expected {2}, as layer 0 is",
                "All faces or layers of a texture must have the same size and format.");
inline constexpr auto kNonSquareFace = defineError(kImageMismatch.id, "{0} is {1}; a cube map face must be square", "");
inline constexpr auto kNeedsFullEngine = defineError("scene.needs-full-engine", "{0} requires the full engine",
                                                     "This build does not include the model and font importers.");

// Content that is ignored.
inline constexpr std::string_view kContentSkippedId = "scene.part-left-out";
inline constexpr auto kUnsupportedTopology =
    defineWarning(kContentSkippedId, "{0} has line or point primitives, which are not rendered", "");
inline constexpr auto kMissingGlyphs =
    defineWarning(kContentSkippedId, "the font has no glyphs for \"{0}\"", "Set \"font\" to a font that has them.");
inline constexpr auto kUnresolvedTexture =
    defineWarning(kContentSkippedId, "{0} references the texture for {1} by GUID, which cannot be resolved",
                  "Set {1} in \"properties\".");

}  // namespace fragscope::scene
