// Form controls for an algorithm's inputs, and formatting and parsing of their values.

import type { Inputs, Value } from "../engine/protocol.ts";
import { VOLUME_SAMPLE_TYPES } from "../generated/scene-constants.ts";
import { createElement, round, setChildren } from "../widgets/dom.ts";
import { createSelectField, createSliderField, createTextField, type Field, type Range } from "../widgets/fields.ts";
import { LocalizedError } from "../widgets/language.ts";
import type { InputSpec } from "./lesson.ts";
import { LABELS, TEXT, type Translate } from "./messages.ts";

const MAX_DISPLAYED_ITEMS = 24;
/** Matches a sample type in a file name. Longer names come first, so that "int16be" does not match as "int16". */
const SAMPLE_TYPE_PATTERN = new RegExp(VOLUME_SAMPLE_TYPES.toSorted((a, b) => b.length - a.length).join("|"));
/** The engine's limit on the sample count, as a size in bytes of float32 samples. */
const MAX_VOLUME_BYTES = 256 << 20;

/** Formats a point as "3, 4" and a point list as "(3, 4) (5, 6)". Lists are truncated after `maxItems`. */
export function formatValue(value: Value, digits = 3, maxItems = MAX_DISPLAYED_ITEMS): string {
  if (typeof value === "number") return String(round(value, digits));
  if (!Array.isArray(value)) return String(value);
  const items = value
    .slice(0, maxItems)
    .map((item) => (Array.isArray(item) ? `(${formatValue(item, digits, maxItems)})` : formatValue(item, digits)));
  if (value.length > maxItems) items.push(`… ×${value.length}`);
  return items.join(Array.isArray(value[0]) ? " " : ", ");
}

/** Parses a number list with any brackets and separators. Non-numeric tokens are kept for the engine to reject. */
function parseNumbers(text: string, groupSize?: number): Value[] | undefined {
  const tokens =
    text
      .normalize("NFKC")
      .replaceAll("−", "-")
      .match(/[^\s,;()[\]{}、×]+/g) ?? [];
  const values = tokens.map((token) => (Number.isFinite(Number(token)) ? Number(token) : token));
  if (values.length === 0) return undefined;
  if (!groupSize) return values;
  return Array.from({ length: Math.ceil(values.length / groupSize) }, (_, index) =>
    values.slice(index * groupSize, (index + 1) * groupSize),
  );
}

/** Reads a raw volume. The size and sample type are parsed from a name such as "head_256x256x113_uint16.raw". */
export async function readVolumeInputs(file: File): Promise<Inputs> {
  if (file.size > MAX_VOLUME_BYTES) throw new LocalizedError(TEXT.tooLarge, file.name, MAX_VOLUME_BYTES >> 20);
  const size = /(\d+)x(\d+)x(\d+)/i.exec(file.name)?.slice(1).map(Number);
  const bytesPerSample = size && file.size / size.reduce((product, extent) => product * extent);
  const typeFromName = SAMPLE_TYPE_PATTERN.exec(file.name.toLowerCase())?.[0];
  const type = typeFromName ?? (bytesPerSample === 4 ? "float32" : bytesPerSample === 2 ? "uint16" : "uint8");
  return { volume: new Uint8Array(await file.arrayBuffer()), size, type, spacing: undefined, resolution: 64 };
}

export interface ControlHost {
  translate: Translate;
  editInputs(change: Inputs): void;
  /** Like `editInputs`, but also refits the view, for values that may be out of bounds. */
  setInputs(change: Inputs): void;
  openVolume(file: File): void;
}

/** Creates a list of sliders, which is rebuilt when the count or the ranges change. */
function createSliderList(label: string, onChange: (values: number[]) => void): Field<[number[], Range[]]> {
  const node = createElement("div", { class: "stack" });
  let [currentValues, layoutKey] = [[] as number[], ""];
  let fields: Field<number>[] = [];
  return {
    node,
    setValue([values, ranges]) {
      currentValues = values;
      if (layoutKey !== `${values.length} ${ranges}`) {
        layoutKey = `${values.length} ${ranges}`;
        fields = values.map((_, index) =>
          createSliderField(
            values.length > 1 ? `${label} ${index + 1}` : label,
            (ranges[index] ?? ranges.at(-1)) as Range,
            (value) => onChange(Object.assign([...currentValues], { [index]: value })),
          ),
        );
        setChildren(node, ...fields.map((field) => field.node));
      }
      for (const [index, value] of values.entries()) fields[index]?.setValue(value);
    },
  };
}

/** An input's value, which defaults to the result of the same name, and all results of the algorithm. */
type InputState = [value: Value | undefined, result: Record<string, Value>];

function createInputField(name: string, spec: InputSpec, label: string, host: ControlHost): Field<InputState> {
  const { kind, ranges, rangeFrom, options = [] } = spec;
  if (kind === "volume") {
    const node = createElement("input", { type: "file", "aria-label": label, title: host.translate(TEXT.dropVolume) });
    node.addEventListener("change", () => node.files?.[0] && host.openVolume(node.files[0]));
    node.addEventListener("click", () => Object.assign(node, { value: "" }));
    return { node, setValue() {} };
  }
  if (kind === "choice") {
    const choices = options.map((value) => ({ value, label: host.translate(LABELS[value] ?? value) }));
    const { node, setValue } = createSelectField<string>(label, choices, (value) => host.editInputs({ [name]: value }));
    return { node, setValue: ([value = "—"]) => setValue(String(value)) };
  }
  if (ranges) {
    const isScalar = kind === "number" || kind === "radius";
    const { node, setValue } = createSliderList(label, (values) =>
      host.setInputs({ [name]: isScalar ? values[0] : values }),
    );
    return {
      node,
      setValue([value = [], result]) {
        const [min = 0, max] = (result[rangeFrom ?? ""] ?? []) as number[];
        setValue([
          [value].flat().map(Number),
          max === undefined ? ranges : [[round(min, 2), round(max, 2), round((max - min) / 200, 4) || 1]],
        ]);
      },
    };
  }
  const groupSize = kind === "points" ? ((spec.value as Value[][] | undefined)?.[0]?.length ?? 3) : undefined;
  const formatText = (value: Value = "") => formatValue(value, 6, Infinity);
  /** The formatted value that was last displayed; undefined once the user has typed a different one. */
  let displayedValue: string | undefined;
  const { node, setValue } = createTextField(label, (text) => {
    const value = kind === "text" ? text.normalize("NFKC") : parseNumbers(text, groupSize);
    if (formatText(value) !== displayedValue) displayedValue = undefined;
    host.setInputs({ [name]: value });
  });
  return {
    node,
    // Set the text only when the value changes, because the user may be typing during playback.
    setValue([value]) {
      const text = formatText(value);
      if (text !== displayedValue) setValue(text);
      displayedValue = text;
    },
  };
}

/** Creates the labeled control for the input `name`. Its value is a pair of all inputs and all results. */
export function createInputControl(
  name: string,
  spec: InputSpec,
  host: ControlHost,
): Field<[Inputs, Record<string, Value>]> {
  const label = host.translate(LABELS[name] ?? name);
  const field = createInputField(name, spec, label, host);
  const node = createElement(
    "div",
    { class: `control ${spec.kind}`, "data-input": name },
    createElement("span", { class: "caption" }, label),
    field.node,
  );
  return {
    node,
    setValue([inputs, result]) {
      node.hidden = spec.requires !== undefined && inputs[spec.requires] === undefined;
      field.setValue([(inputs[name] as Value | undefined) ?? result[name], result]);
    },
  };
}
