#include "shaderlab/shader.h"

#include <algorithm>

#include "core/text.h"

namespace fragscope::shaderlab {

const PropertyAttribute* Property::findAttribute(std::string_view attributeName) const {
  for (const PropertyAttribute& candidate : attributes) {
    if (equalsIgnoringCase(candidate.name, attributeName)) return &candidate;
  }
  return nullptr;
}

const Tag* findTag(const std::vector<Tag>& tags, std::string_view key) {
  const Tag* found = nullptr;
  for (const Tag& tag : tags) {
    if (equalsIgnoringCase(tag.key, key)) found = &tag;
  }
  return found;
}

const Property* Shader::findProperty(std::string_view propertyName) const {
  const auto found = std::ranges::find(properties, propertyName, &Property::name);
  return found == properties.end() ? nullptr : &*found;
}

bool Shader::hasPass(LightMode mode) const { return std::ranges::contains(passes, mode, &Pass::lightMode); }

std::optional<PassRef> findPass(const Shader& shader, LightMode mode) {
  const auto pass = std::ranges::find(shader.passes, mode, &Pass::lightMode);
  if (pass != shader.passes.end()) return PassRef{&shader, static_cast<int>(pass - shader.passes.begin())};
  return shader.fallback ? findPass(*shader.fallback, mode) : std::nullopt;
}

Keywords getPropertyKeywords(const Shader& shader, const NumberLookup& lookup) {
  Keywords keywords;
  for (const Property& property : shader.properties) {
    const auto makeKeyword = [&](const std::string& suffix) {
      std::string keyword = toUpper(property.name + "_" + suffix);
      std::ranges::replace(keyword, ' ', '_');
      return keyword;
    };
    for (const PropertyAttribute& attribute : property.attributes) {
      // Unity resolves a property drawer with or without the prefix "Material".
      std::string drawer = toLower(attribute.name);
      if (drawer.starts_with("material")) drawer.erase(0, std::string_view("material").size());
      const std::vector<std::string>& arguments = attribute.arguments;
      if (drawer == "toggle" || drawer == "toggleoff") {
        const bool isToggle = drawer == "toggle";
        if ((lookup(property.name) != 0) != isToggle) continue;
        keywords.push_back(arguments.empty() ? makeKeyword(isToggle ? "ON" : "OFF") : arguments[0]);
      } else if (drawer == "keywordenum") {
        const float index = lookup(property.name);
        if (index >= 0 && index < static_cast<float>(arguments.size())) {
          keywords.push_back(makeKeyword(arguments[static_cast<size_t>(index)]));
        }
      }
    }
  }
  return keywords;
}

}  // namespace fragscope::shaderlab
