// Controlled form inputs: `setValue` sets the displayed value, and `onChange` reports user input.
import { parseHexColor } from "./color.ts";
import { type Child, createElement, round, setChildren } from "./dom.ts";
import type { JsonValue } from "./scene.ts";

export interface Field<FieldValue> {
  node: HTMLElement;
  setValue(value: FieldValue): void;
}

export type Choice<ChoiceValue> = { value: ChoiceValue; label: string };
export type Range = [min: number, max: number, step: number];

/** Sets the input's text, unless it already parses to `value` or the user has just cleared it to type. */
function setNumberInput(input: HTMLInputElement, value: number): void {
  if (!(Math.abs(input.valueAsNumber - value) < 1e-4) && !(input.matches(":focus") && input.value === "")) {
    input.value = String(round(value, 4));
  }
}

/**
 * Creates a drop-down. A value that is not in `choices` is appended as an extra option while it is current, labeled
 * with `unlistedLabel` or else with the value itself.
 */
export function createSelectField<ChoiceValue extends JsonValue>(
  label: string,
  choices: (Choice<ChoiceValue> | (ChoiceValue & string))[],
  onChange: (value: ChoiceValue) => void,
  unlistedLabel?: string,
): Field<ChoiceValue> {
  const baseChoices = choices.map((choice) => (typeof choice === "string" ? { value: choice, label: choice } : choice));
  let currentChoices: Choice<ChoiceValue>[] = [];
  const node = createElement("select", { "aria-label": label });
  node.addEventListener("change", () => onChange((currentChoices[node.selectedIndex] as Choice<ChoiceValue>).value));
  const setChoices = (newChoices: Choice<ChoiceValue>[]) => {
    if (newChoices !== currentChoices)
      setChildren(node, ...newChoices.map((choice) => createElement("option", {}, choice.label)));
    currentChoices = newChoices;
  };
  setChoices(baseChoices);
  return {
    node,
    setValue(value) {
      const index = baseChoices.findIndex((choice) => JSON.stringify(choice.value) === JSON.stringify(value));
      setChoices(
        index >= 0
          ? baseChoices
          : [
              ...baseChoices,
              { value, label: unlistedLabel ?? (typeof value === "string" ? value : JSON.stringify(value)) },
            ],
      );
      node.selectedIndex = index >= 0 ? index : baseChoices.length;
    },
  };
}

/** Creates a number input. `onChange` is called only with finite values. */
export function createNumberField(label: string, onChange: (value: number) => void, range?: Range): Field<number> {
  const [min, max, step] = range ?? [];
  const node = createElement("input", { type: "number", "aria-label": label, min, max, step: step ?? "any" });
  node.addEventListener("input", () => Number.isFinite(node.valueAsNumber) && onChange(node.valueAsNumber));
  return { node, setValue: (value) => setNumberInput(node, value) };
}

/** Creates a slider with a linked number input. */
export function createSliderField(label: string, range: Range, onChange: (value: number) => void): Field<number> {
  const [min, max, step] = range;
  const slider = createElement("input", { type: "range", "aria-label": label, min, max, step });
  const numberField = createNumberField(label, onChange, range);
  slider.addEventListener("input", () => {
    numberField.setValue(slider.valueAsNumber);
    onChange(slider.valueAsNumber);
  });
  return {
    node: createFieldRow(slider, numberField.node),
    setValue(value) {
      setNumberInput(slider, value);
      numberField.setValue(value);
    },
  };
}

/** Creates a checkbox. `label` is the accessible name and `caption` the visible text. */
export function createCheckboxField(
  label: string,
  onChange: (value: boolean) => void,
  caption?: string,
): Field<boolean> {
  const checkbox = createElement("input", {
    type: "checkbox",
    "aria-label": label,
    on: { change: () => onChange(checkbox.checked) },
  });
  return {
    node: createElement("label", { class: "check" }, checkbox, caption),
    setValue(value) {
      checkbox.checked = value;
    },
  };
}

/** Creates a single-line text input. */
export function createTextField(label: string, onChange: (value: string) => void): Field<string> {
  const node = createElement("input", { type: "text", "aria-label": label, spellcheck: "false" });
  node.addEventListener("input", () => onChange(node.value));
  return {
    node,
    setValue(value) {
      if (node.value !== value) node.value = value;
    },
  };
}

/** Creates a horizontal container for inputs. */
export function createFieldRow(...children: Child[]): HTMLElement {
  return createElement("div", { class: "fields" }, ...children);
}

/** Creates a row that edits an array, with one input per entry of `factories`. */
export function createListField<Item>(
  factories: ((onChange: (item: Item) => void) => Field<Item>)[],
  onChange: (items: Item[]) => void,
): Field<Item[]> {
  let items: Item[] = [];
  const fields = factories.map((createField, index) =>
    createField((item) => {
      items = Object.assign([...items], { [index]: item });
      onChange(items);
    }),
  );
  return {
    node: createFieldRow(...fields.map(({ node }) => node)),
    setValue(newItems) {
      items = newItems;
      for (const [index, item] of newItems.entries()) fields[index]?.setValue(item);
    },
  };
}

/** Creates a row of number inputs, one per name in `components`. */
export function createVectorField(
  label: string,
  components: string[],
  onChange: (value: number[]) => void,
): Field<number[]> {
  return createListField<number>(
    components.map((component) => (onComponentChange) => createNumberField(`${label} ${component}`, onComponentChange)),
    onChange,
  );
}

/** Converts a number array or a hex color string to RGBA in [0, 1]. Missing channels are 1. */
export function parseColor(color: JsonValue | undefined): number[] {
  if (typeof color === "string") return parseHexColor(color).map((channel) => round(channel));
  const channels = Array.isArray(color) ? color.map(Number) : [];
  return [0, 1, 2, 3].map((channel) => channels[channel] ?? 1);
}

/** Creates a color picker with an alpha slider. Values are RGBA in [0, 1]. */
export function createColorField(label: string, onChange: (value: number[]) => void): Field<number[]> {
  let color = [1, 1, 1, 1];
  const picker = createElement("input", { type: "color", "aria-label": label });
  picker.addEventListener("input", () => onChange([...parseColor(picker.value).slice(0, 3), color[3] ?? 1]));
  const alpha = createSliderField(`${label} alpha`, [0, 1, 0.01], (value) => onChange([...color.slice(0, 3), value]));
  const toHexByte = (channel: number) =>
    Math.round(255 * Math.max(0, Math.min(1, channel)))
      .toString(16)
      .padStart(2, "0");
  return {
    node: createFieldRow(picker, createElement("span", { "aria-hidden": "true" }, "α"), alpha.node),
    setValue(value) {
      color = value;
      picker.value = `#${value.slice(0, 3).map(toHexByte).join("")}`;
      alpha.setValue(value[3] ?? 1);
    },
  };
}

/** Wraps `field` so that values pass through `convert` before they are displayed. */
export function adaptField<From, To>(field: Field<To>, convert: (value: From) => To): Field<From> {
  return { node: field.node, setValue: (value) => field.setValue(convert(value)) };
}
