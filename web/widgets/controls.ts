// Labeled controls for scene property paths. Each displays the effective value and where that value is set.
import type {
  LanguageKeywords,
  MaterialDescription,
  PropertyDescription,
  SceneDescription,
  StateValue,
} from "../engine/protocol.ts";
import { COLOR_KEYS, SAMPLE_NAMES, VECTOR_KEYS } from "../generated/scene-constants.ts";
import { type Child, createButton, createElement, setChildren } from "./dom.ts";
import {
  adaptField,
  createCheckboxField,
  createColorField,
  createNumberField,
  createSelectField,
  createSliderField,
  createTextField,
  createVectorField,
  type Field,
  parseColor,
} from "./fields.ts";
import { type Language, localize } from "./language.ts";
import { type ControlSpec, toControlSpec } from "./lesson.ts";
import { getBaseName } from "./project.ts";
import {
  applySetting,
  findOwnerMaterials,
  findRenderStateCommand,
  isShaderProperty,
  type JsonObject,
  type JsonValue,
  type PropertyPath,
  parsePropertyPath,
  type RenderStateCommand,
  readDefaultSetting,
  readSetting,
  type Scene,
} from "./scene.ts";
import { createStateField } from "./state-fields.ts";

/** A scene and the engine's description of it. */
export interface LoadedScene {
  scene: Scene;
  description: SceneDescription;
}

export interface ControlHost {
  language: Language;
  /** The ShaderLab and HLSL keyword lists that the engine reports. */
  keywords: LanguageKeywords;
  /** Applies `transform` to the current scene. `undoGroup` is the same for every edit from one control. */
  edit(transform: (scene: Scene) => Scene, undoGroup: string): void;
  /** If set, the source location of a render state becomes a link that calls it. */
  openSource?: (file: string, line: number) => void;
  /** Image paths offered for texture properties, in addition to the sample textures. */
  images?: string[];
  /** TrueType font paths offered for text textures. */
  fonts?: string[];
  /** Chinese translations of the labels in the shaders' Properties blocks, keyed by the English label. */
  glossary?: Record<string, string> | undefined;
}

export interface Control {
  node: HTMLElement;
  /** Refreshes the displayed value. Call after each scene load. */
  update(loaded: LoadedScene): void;
}

export type ControlOptions = Omit<ControlSpec, "address"> & {
  /** Name of the object or material, displayed before the label. */
  owner?: string;
  /** The value to display when the scene file does not set one. */
  defaultValue?: JsonValue;
};

const TEXT = {
  default: { en: "default", zh: "默认值" },
  pipeline: { en: "set by the pipeline", zh: "由管线设定" },
  material: { en: "overridden · reset", zh: "已覆盖 · 还原" },
  reset: { en: "Reset {0} to the shader's value", zh: "将 {0} 还原为着色器自己的值" },
  pass: { en: "pass {0}", zh: "Pass {0}" },
  font: { en: "Font", zh: "字体" },
  builtInFont: { en: "Built-in font", zh: "内置字体" },
  shaderDefault: { en: "None", zh: "无" },
  unknownProperty: {
    en: '"{0}" is not a render state command or a property of {1}.',
    zh: "“{0}”不是状态关键字，也不是 {1} 的属性。",
  },
  unknownPass: { en: "{0} has no pass {1}; pass indices start at 0.", zh: "{0} 没有 Pass {1}；Pass 从 0 开始计数。" },
};

/** Returns the material that the path's owner uses, or `undefined` if the owner is not an object or a material. */
export function findMaterialDescription(
  description: SceneDescription,
  { owner }: PropertyPath,
): MaterialDescription | undefined {
  if (owner.kind !== "object") return findOwnerMaterials(description, owner)[0];
  return description.materials[description.objects[owner.index]?.material ?? -1];
}

function getPassStates(
  material: MaterialDescription | undefined,
  pass = 0,
): Partial<Record<RenderStateCommand, StateValue>> {
  return { Queue: material?.queue, ...material?.passes[pass]?.state };
}

/** Returns the choices of an `[Enum(...)]` or `[KeywordEnum(...)]` attribute; empty if the property has neither. */
function parseEnumChoices(
  { attributes }: PropertyDescription,
  keywords: LanguageKeywords,
): { value: number; label: string }[] {
  const [, keywordPrefix, argumentList] =
    attributes.map((text) => /^(Keyword)?Enum\s*\((.*)\)$/i.exec(text)).find(Boolean) ?? [];
  const items = argumentList?.split(",").map((item) => item.trim()) ?? [];
  const { compare, cull, blendFactor, blendOp, stencilOp } = keywords;
  const engineEnums = {
    CompareFunction: compare,
    CullMode: cull,
    BlendMode: blendFactor,
    BlendOp: blendOp,
    StencilOp: stencilOp,
  };
  const engineEnumNames = Object.entries(engineEnums).find(([name]) => argumentList?.trim().endsWith(name))?.[1];
  if (keywordPrefix || engineEnumNames)
    return (keywordPrefix ? items : (engineEnumNames ?? [])).map((label, value) => ({ value, label }));
  return items.flatMap((value, index) =>
    index % 2 === 1 ? { value: Number(value), label: items[index - 1] ?? "" } : [],
  );
}

function translateLabel(text: string, { language, glossary = {} }: ControlHost): string {
  return (language === "zh" && Object.hasOwn(glossary, text) && glossary[text]) || text;
}

type ChangeHandler = (value: JsonValue | undefined) => void;

function createTextureField(label: string, host: ControlHost, onChange: ChangeHandler): Field<JsonValue> {
  const files = [...(host.images ?? []), ...SAMPLE_NAMES];
  const noneChoice = { value: "", label: localize(TEXT.shaderDefault, host.language) };
  let options: JsonObject = {};
  const menu = createSelectField<string>(label, [noneChoice, ...files], (file) =>
    onChange(file ? { ...options, file } : undefined),
  );
  return adaptField(menu, (value) => {
    const fields = typeof value === "string" ? { file: value } : (value as JsonObject);
    const { filter, wrap, mipmaps, tiling, offset } = fields;
    options = { filter, wrap, mipmaps, tiling, offset };
    return String(fields.file ?? fields.target ?? fields.text ?? "");
  });
}

/** Creates the text and font inputs for a texture that is rasterized from a string. */
function createTextTextureField(label: string, host: ControlHost, onChange: ChangeHandler): Field<JsonValue> {
  let texture: JsonObject = {};
  const text = createTextField(label, (newText) => onChange({ ...texture, text: newText }));
  const builtInChoice = { value: "", label: localize(TEXT.builtInFont, host.language) };
  const font = createSelectField<string>(
    localize(TEXT.font, host.language),
    [builtInChoice, ...(host.fonts ?? [])],
    (file) => onChange({ ...texture, font: file || undefined }),
  );
  return {
    node: createElement("div", { class: "stack" }, text.node, Boolean(host.fonts?.length) && font.node),
    setValue(value) {
      texture = value as JsonObject;
      text.setValue(String(texture.text ?? ""));
      font.setValue(String(texture.font ?? ""));
    },
  };
}

function createPropertyField(
  property: PropertyDescription,
  label: string,
  host: ControlHost,
  onChange: ChangeHandler,
): Field<JsonValue> {
  const { type, range, attributes } = property;
  const hasAttribute = (pattern: RegExp) => attributes.some((attribute) => pattern.test(attribute));
  if (type === "color") return adaptField(createColorField(label, onChange), parseColor);
  if (type === "vector")
    return adaptField(createVectorField(label, [..."xyzw"], onChange), (value) => [value].flat().map(Number));
  if (!["float", "range", "int"].includes(type)) return createTextureField(label, host, onChange);
  const choices = parseEnumChoices(property, host.keywords).map(({ value, label }) => ({
    value,
    label: translateLabel(label, host),
  }));
  if (choices.length > 0) return adaptField(createSelectField(label, choices, onChange), Number);
  if (hasAttribute(/^(Material)?Toggle/i))
    return adaptField(
      createCheckboxField(label, (checked) => onChange(Number(checked))),
      Boolean,
    );
  if (!range) return adaptField(createNumberField(label, onChange), Number);
  const step = hasAttribute(/^IntRange/i) ? 1 : 10 ** Math.floor(Math.log10((range[1] - range[0]) / 100 || 0.01));
  return adaptField(createSliderField(label, [...range, step], onChange), Number);
}

/** Creates the input for a scene file key. Its type is inferred from `key` and `sampleValue`. */
function createSceneKeyField(
  key: string,
  sampleValue: JsonValue | undefined,
  label: string,
  onChange: ChangeHandler,
): Field<JsonValue> {
  if (COLOR_KEYS.includes(key)) return adaptField(createColorField(label, onChange), parseColor);
  if (VECTOR_KEYS.includes(key) || Array.isArray(sampleValue)) {
    const components = [..."xyzw"].slice(0, Array.isArray(sampleValue) ? sampleValue.length : 3);
    const toComponents = (value: JsonValue) => (Array.isArray(value) ? value : components.map(() => value)).map(Number);
    return adaptField(createVectorField(label, components, onChange), toComponents);
  }
  if (typeof sampleValue === "boolean") return adaptField(createCheckboxField(label, onChange), Boolean);
  return typeof sampleValue === "string"
    ? adaptField(createTextField(label, onChange), String)
    : adaptField(createNumberField(label, onChange), Number);
}

function createOriginLabel(state: StateValue | undefined, label: string, host: ControlHost, reset: () => void): Child {
  const { language, openSource } = host;
  if (!state) return undefined;
  if (state.source === "material") {
    return createButton(localize(TEXT.material, language), reset, {
      class: "reset",
      title: localize(TEXT.reset, language, label),
    });
  }
  if (state.source !== "shader") return localize(TEXT[state.source], language);
  const sourceLocation = `${getBaseName(state.file)}:${state.line}${state.property && ` [${state.property}]`}`;
  return openSource ? createButton(sourceLocation, () => openSource(state.file, state.line)) : sourceLocation;
}

/** Creates the control for a parsed property path. The input type is chosen once, from `initialScene`. */
export function createControlAtPath(
  path: PropertyPath,
  initialScene: LoadedScene,
  host: ControlHost,
  options: ControlOptions = {},
): Control {
  const { language, keywords } = host;
  const stateCommand = findRenderStateCommand(path.key);
  const findProperty = ({ description }: LoadedScene) =>
    findMaterialDescription(description, path)?.properties.find(
      ({ name }) => name === path.key && isShaderProperty(path),
    );
  const property = findProperty(initialScene);
  const title = localize(options.label ?? translateLabel(property?.label || path.key, host), language);
  const label = options.owner ? `${options.owner} ${title}` : title;
  const undoGroup = JSON.stringify(path);
  let materials = findOwnerMaterials(initialScene.description, path.owner);
  const onChange: ChangeHandler = (value) =>
    host.edit((scene) => applySetting(scene, path, value, materials), undoGroup);
  const getValue = ({ scene, description }: LoadedScene) => {
    const defaultValue = readDefaultSetting(scene, path, [findMaterialDescription(description, path)]);
    // A shader's string default such as "white" names a built-in texture, not a file.
    const displayedDefault = typeof defaultValue === "string" && isShaderProperty(path) ? "" : defaultValue;
    return readSetting(scene, path) ?? options.defaultValue ?? displayedDefault ?? 0;
  };
  const getStates = ({ description }: LoadedScene) =>
    getPassStates(findMaterialDescription(description, path), path.pass);

  const createField = (): Field<LoadedScene> => {
    if (options.options) {
      const choices = options.options.map(({ value, label }) => ({ value, label: localize(label, language) }));
      const menu = createSelectField(label, choices, onChange);
      return adaptField(
        menu,
        (loaded) => (stateCommand ? getStates(loaded)[stateCommand]?.text : undefined) ?? getValue(loaded),
      );
    }
    if (options.range)
      return adaptField(createSliderField(label, options.range, onChange), (loaded) => Number(getValue(loaded)));
    if (path.component !== undefined)
      return adaptField(createNumberField(label, onChange), (loaded) => Number(getValue(loaded)));
    if (property && (getValue(initialScene) as JsonObject).text !== undefined)
      return adaptField(createTextTextureField(label, host, onChange), getValue);
    if (property) return adaptField(createPropertyField(property, label, host, onChange), getValue);
    if (!stateCommand)
      return adaptField(createSceneKeyField(path.key, getValue(initialScene), label, onChange), getValue);
    const field = createStateField(stateCommand, label, keywords, language, (stateArguments) => {
      const applyState = (scene: Scene, [key, text]: [string, string]) =>
        applySetting(scene, { ...path, key }, text, materials);
      host.edit((scene) => Object.entries(stateArguments).reduce(applyState, scene), undoGroup);
    });
    return adaptField(field, (loaded) =>
      Object.fromEntries(Object.entries(getStates(loaded)).map(([key, state]) => [key, state?.text])),
    );
  };

  const field = createField();
  const origin = createElement("span", { class: "origin" });
  const name = createElement(
    "span",
    { class: stateCommand ? "name command" : "name" },
    options.owner && createElement("b", {}, options.owner),
    title,
  );
  const node = createElement(
    "div",
    { class: "control", "data-key": path.key, part: "control", role: "group", "aria-label": label },
    createElement("div", { class: "caption" }, name, origin),
    field.node,
  );
  // An override that applies to all passes can only be removed from all passes.
  const reset = () =>
    host.edit((scene) => {
      const hasPassOverride = readSetting(scene, path) !== undefined;
      return applySetting(scene, hasPassOverride ? path : { ...path, pass: undefined }, undefined);
    }, `reset ${undoGroup}`);
  let originSignature = "";
  const update = (loaded: LoadedScene) => {
    materials = findOwnerMaterials(loaded.description, path.owner);
    field.setValue(loaded);
    const state = stateCommand && getStates(loaded)[stateCommand];
    const signature = JSON.stringify({ ...state, text: "" });
    if (signature !== originSignature) setChildren(origin, createOriginLabel(state, label, host, reset));
    originSignature = signature;
    node.classList.toggle("overridden", state?.source === "material");
  };
  update(initialScene);
  return { node, update };
}

/** Creates the control for a property path in text form. Throws if the scene has no such property or pass. */
export function createControl(control: string | ControlSpec, loaded: LoadedScene, host: ControlHost): Control {
  const { address: text, ...options } = toControlSpec(control);
  const path = parsePropertyPath(loaded.scene, text);
  const { owner, pass, key } = path;
  const material = findMaterialDescription(loaded.description, path);
  const name = owner.kind === "object" ? loaded.scene.objects[owner.index]?.name : material?.name;
  // A control with explicit options may target a shader that only a later lesson step assigns.
  const isKnown =
    options.options ||
    material?.properties.some((property) => property.name === key) ||
    readSetting(loaded.scene, path) !== undefined;
  if (material?.ok && isShaderProperty(path) && !isKnown) {
    throw new Error(localize(TEXT.unknownProperty, host.language, key, material.shaderName));
  }
  if (material?.ok && pass !== undefined && pass >= material.passes.length) {
    throw new Error(localize(TEXT.unknownPass, host.language, material.shaderName, pass));
  }
  const passName = pass === undefined ? "" : ` ${localize(TEXT.pass, host.language, pass)}`;
  return createControlAtPath(path, loaded, host, {
    owner: options.label || !name ? undefined : name + passName,
    ...options,
  });
}

/** Returns the material's queue and the non-default render state of `pass` as ShaderLab source. */
export function formatStateAsShaderLab(material: MaterialDescription, pass: number): string {
  const states = Object.entries(material.passes[pass]?.state ?? {}).filter(([, { source }]) => source !== "default");
  const lines = states.map(([stateCommand, { text }]) => `    ${stateCommand} ${text}\n`).join("");
  return `Tags { "Queue" = "${material.queue.text}" }\nPass\n{\n${lines}}\n`;
}
