// Inputs for ShaderLab render state commands. Values are the arguments as text: "SrcAlpha One", "{ Ref 1 }".
import type { LanguageKeywords } from "../engine/protocol.ts";
import { createElement, setChildren } from "./dom.ts";
import {
  adaptField,
  createCheckboxField,
  createFieldRow,
  createListField,
  createNumberField,
  createSelectField,
  createVectorField,
  type Field,
} from "./fields.ts";
import { type Language, type Localized, localize } from "./language.ts";
import type { RenderStateCommand } from "./scene.ts";

export type StateArguments = Partial<Record<RenderStateCommand, string>>;
type ChangeHandler = (stateArguments: StateArguments) => void;

const BLEND_PRESETS: { name: Localized; Blend: string; BlendOp?: string }[] = [
  { name: { en: "Off", zh: "关闭" }, Blend: "Off" },
  { name: { en: "Normal", zh: "正常" }, Blend: "SrcAlpha OneMinusSrcAlpha" },
  { name: { en: "Premultiplied", zh: "预乘" }, Blend: "One OneMinusSrcAlpha" },
  { name: { en: "Linear dodge (add)", zh: "线性减淡（相加）" }, Blend: "One One" },
  { name: { en: "Add, by alpha", zh: "按 alpha 相加" }, Blend: "SrcAlpha One" },
  { name: { en: "Soft additive", zh: "柔和相加" }, Blend: "OneMinusDstColor One" },
  { name: { en: "Screen", zh: "滤色" }, Blend: "One OneMinusSrcColor" },
  { name: { en: "Multiply", zh: "正片叠底" }, Blend: "DstColor Zero" },
  { name: { en: "Double multiply", zh: "两倍相乘" }, Blend: "DstColor SrcColor" },
  { name: { en: "Darken", zh: "变暗" }, Blend: "One One", BlendOp: "Min" },
  { name: { en: "Lighten", zh: "变亮" }, Blend: "One One", BlendOp: "Max" },
];

const TEXT = {
  custom: { en: "Custom", zh: "自定义" },
  source: { en: "source factor", zh: "源因子" },
  destination: { en: "destination factor", zh: "目标因子" },
  separate: { en: "Separate alpha", zh: "单独设置 alpha" },
  twoSided: { en: "Separate faces", zh: "区分正反面" },
  offset: { en: "offset", zh: "偏移" },
};

const splitArguments = (text = "") => text.match(/[^\s,{}]+/g) ?? [];

function createBlendField(
  label: string,
  keywords: LanguageKeywords,
  language: Language,
  onChange: ChangeHandler,
): Field<StateArguments> {
  const presets = BLEND_PRESETS.map(({ name }, value) => ({ value, label: localize(name, language) }));
  let current: StateArguments = {};
  const applyPreset = (index: number) => {
    const { Blend, BlendOp = "Add" } = BLEND_PRESETS[index] ?? {};
    if (Blend) onChange(BlendOp === current.BlendOp ? { Blend } : { Blend, BlendOp });
  };
  const presetField = createSelectField<number>(label, presets, applyPreset, localize(TEXT.custom, language));
  const setFactors = (factorNames: string[]) =>
    onChange({
      Blend: [factorNames.slice(0, 2), factorNames.slice(2)].flatMap((pair) => pair.join(" ") || []).join(", "),
    });
  const roles = [TEXT.source, TEXT.destination].map((role) => localize(role, language));
  const factorsField = createListField<string>(
    [...roles, ...roles.map((role) => `alpha ${role}`)].map(
      (role) => (onFactorChange) => createSelectField(`${label} ${role}`, keywords.blendFactor, onFactorChange),
    ),
    setFactors,
  );
  factorsField.node.classList.add("pairs");
  const caption = localize(TEXT.separate, language);
  const separateAlphaField = createCheckboxField(
    `${label}: ${caption}`,
    (checked) => {
      const color = splitArguments(current.Blend).slice(0, 2);
      // The engine collapses equal color and alpha factors to one pair, so the alpha pair must start different.
      setFactors(
        checked ? [...color, "One", color.join() === "One,OneMinusSrcAlpha" ? "One" : "OneMinusSrcAlpha"] : color,
      );
    },
    caption,
  );
  return {
    node: createElement("div", { class: "stack" }, presetField.node, factorsField.node, separateAlphaField.node),
    setValue(stateArguments) {
      current = stateArguments;
      const isActivePreset = ({ Blend, BlendOp = "Add" }: (typeof BLEND_PRESETS)[number]) =>
        Blend === stateArguments.Blend && (Blend === "Off" || BlendOp === stateArguments.BlendOp);
      presetField.setValue(BLEND_PRESETS.findIndex(isActivePreset));
      const factorNames = stateArguments.Blend === "Off" ? [] : splitArguments(stateArguments.Blend);
      factorsField.setValue(factorNames);
      for (const [index, menu] of factorsField.node.querySelectorAll("select").entries())
        menu.hidden = index >= factorNames.length;
      factorsField.node.hidden = separateAlphaField.node.hidden = factorNames.length === 0;
      separateAlphaField.setValue(factorNames.length === 4);
    },
  };
}

function createStencilField(
  label: string,
  keywords: LanguageKeywords,
  language: Language,
  onChange: (text: string) => void,
): Field<string> {
  const SHARED_DEFAULTS = { Ref: "0", ReadMask: "255", WriteMask: "255" };
  const PER_FACE_DEFAULTS = { Comp: "Always", Pass: "Keep", Fail: "Keep", ZFail: "Keep" };
  let values: Record<string, string> = {};
  let isTwoSidedRequested = false;
  const differsByFace = (key: string) => values[`${key}Front`] !== values[`${key}Back`];
  const commitChange = (changed: Record<string, string>) => {
    values = { ...values, ...changed };
    const faces = Object.keys(PER_FACE_DEFAULTS).flatMap((key) =>
      differsByFace(key)
        ? [`${key}Front ${values[`${key}Front`]}`, `${key}Back ${values[`${key}Back`]}`]
        : `${key} ${values[`${key}Front`]}`,
    );
    onChange(`{ ${[...Object.keys(SHARED_DEFAULTS).map((key) => `${key} ${values[key]}`), ...faces].join(" ")} }`);
  };
  const createCell = (name: string, field: Field<string>, key = name) => ({
    node: createElement("div", {}, createElement("span", { "aria-hidden": "true" }, name), field.node),
    update: () => field.setValue(values[key] ?? ""),
  });
  const createMenu = (key: string, faces: string[], name = key) => {
    const choices = key === "Comp" ? getCompareFunctions(keywords) : keywords.stencilOp;
    const onValueChange = (value: string) => commitChange(Object.fromEntries(faces.map((face) => [key + face, value])));
    return createCell(name, createSelectField(`${label} ${name}`, choices, onValueChange), key + faces[0]);
  };
  const numberCells = Object.keys(SHARED_DEFAULTS).map((key) =>
    createCell(
      key,
      adaptField(
        createNumberField(`${label} ${key}`, (value) => commitChange({ [key]: String(value) }), [0, 255, 1]),
        Number,
      ),
    ),
  );
  const sharedCells = Object.keys(PER_FACE_DEFAULTS).map((key) => createMenu(key, ["Front", "Back"]));
  const perFaceCells = Object.keys(PER_FACE_DEFAULTS).flatMap((key) =>
    ["Front", "Back"].map((face) => createMenu(key, [face], key + face)),
  );
  const menus = createElement("div", { class: "fields pairs" });
  const caption = localize(TEXT.twoSided, language);
  const refresh = () => {
    const isTwoSided = isTwoSidedRequested || Object.keys(PER_FACE_DEFAULTS).some(differsByFace);
    const cells = isTwoSided ? perFaceCells : sharedCells;
    if (menus.childElementCount !== cells.length) setChildren(menus, ...cells.map(({ node }) => node));
    for (const { update } of [...numberCells, ...cells]) update();
    faces.setValue(isTwoSided);
  };
  const faces = createCheckboxField(
    `${label}: ${caption}`,
    (checked) => {
      isTwoSidedRequested = checked;
      if (!checked)
        commitChange(
          Object.fromEntries(Object.keys(PER_FACE_DEFAULTS).map((key) => [`${key}Back`, values[`${key}Front`] ?? ""])),
        );
      refresh();
    },
    caption,
  );
  return {
    node: createElement(
      "div",
      { class: "stack" },
      createFieldRow(...numberCells.map(({ node }) => node)),
      menus,
      faces.node,
    ),
    setValue(text) {
      const parsed = Object.fromEntries([...text.matchAll(/(\w+) (\w+)/g)].map(([, key, value]) => [key, value]));
      values = { ...SHARED_DEFAULTS, ...parsed };
      for (const [key, defaultValue] of Object.entries(PER_FACE_DEFAULTS)) {
        for (const face of ["Front", "Back"]) values[key + face] ??= parsed[key] ?? defaultValue;
      }
      refresh();
    },
  };
}

function createQueueField(
  label: string,
  keywords: LanguageKeywords,
  language: Language,
  onChange: (text: string) => void,
): Field<string> {
  const names = Object.keys(keywords.queues).sort((a, b) => (keywords.queues[a] ?? 0) - (keywords.queues[b] ?? 0));
  let name = "Geometry";
  const menu = createSelectField<string>(label, names, onChange);
  const offset = createNumberField(
    `${label} ${localize(TEXT.offset, language)}`,
    (value) => onChange(value === 0 ? name : `${name}${value > 0 ? "+" : ""}${value}`),
    [-1000, 1000, 1],
  );
  return {
    node: createFieldRow(menu.node, offset.node),
    setValue(text) {
      const [, queueName, signedOffset] = /^([a-z]+)\s*([-+]\s*\d+)?$/i.exec(text) ?? [];
      name = queueName ?? names.findLast((queue) => (keywords.queues[queue] ?? 0) <= Number(text)) ?? "Background";
      menu.setValue(name);
      offset.setValue(
        queueName ? Number(signedOffset?.replace(/\s/g, "") ?? 0) : Number(text) - (keywords.queues[name] ?? 0),
      );
    },
  };
}

function createColorMaskField(label: string, onChange: (text: string) => void): Field<string> {
  const channels = [..."RGBA"];
  const checkboxes = createListField<boolean>(
    channels.map(
      (channel) => (onChannelChange) => createCheckboxField(`${label} ${channel}`, onChannelChange, channel),
    ),
    (checkedStates) => onChange(channels.filter((_, index) => checkedStates[index]).join("") || "0"),
  );
  return adaptField(checkboxes, (text) => channels.map((channel) => text.includes(channel)));
}

const getCompareFunctions = (keywords: LanguageKeywords) => keywords.compare.filter((name) => name !== "Disabled");

/** Creates the input for `command`. `label` is its accessible name. A blend preset may also change BlendOp. */
export function createStateField(
  command: RenderStateCommand,
  label: string,
  keywords: LanguageKeywords,
  language: Language,
  onChange: ChangeHandler,
): Field<StateArguments> {
  if (command === "Blend") return createBlendField(label, keywords, language, onChange);
  const onValueChange = (text: string) => onChange({ [command]: text });
  const createMenu = (choices: string[]) => createSelectField(label, choices, onValueChange);
  const factories: Record<typeof command, () => Field<string>> = {
    Queue: () => createQueueField(label, keywords, language, onValueChange),
    ZTest: () => createMenu(getCompareFunctions(keywords)),
    ZWrite: () => createMenu(["On", "Off"]),
    Cull: () => createMenu(keywords.cull),
    BlendOp: () => createMenu(keywords.blendOp),
    ColorMask: () => createColorMaskField(label, onValueChange),
    Offset: () =>
      adaptField(
        createVectorField(label, ["factor", "units"], (pair) => onValueChange(pair.join(", "))),
        (text) => splitArguments(text).map(Number),
      ),
    Stencil: () => createStencilField(label, keywords, language, onValueChange),
    AlphaToMask: () => createMenu(["On", "Off"]),
  };
  return adaptField(factories[command](), (stateArguments) => stateArguments[command] ?? "");
}
