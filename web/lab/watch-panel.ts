// The variable watch, labeled "Probe": a fragment shader variable as an image, and its value at the selected pixel.
import { computed, signal } from "@preact/signals-core";
import type { WatchVariable } from "../engine/protocol.ts";
import { findMaterialDescription } from "../widgets/controls.ts";
import { createElement, round } from "../widgets/dom.ts";
import { createSelectField } from "../widgets/fields.ts";
import { getBaseName } from "../widgets/project.ts";
import { t } from "./preferences.ts";
import { loadedScene, session, watchResult } from "./renderer.ts";
import { bindChildren, createEffect, onCleanup, onResolved, rebuildOnChange, setSignal } from "./ui.ts";
import { selectedPixel, selection, watchTarget } from "./view-state.ts";

const selectedPass = signal(0);
/** Matched by name and nearest line, so that the selection survives an edit that moves the variable. */
const selectedVariable = signal<WatchVariable | undefined>(undefined);

function formatHint(): string {
  const { values, range } = watchResult.value ?? {};
  if (!range)
    return t(
      "Choose a variable of the fragment shader to see it as an image.",
      "选择片元着色器中的一个变量，把它显示为图像。",
    );
  const rangeText = t(
    "Black is {0} and white is {1}.",
    "黑色为 {0}，白色为 {1}。",
    round(range[0], 4),
    round(range[1], 4),
  );
  if (!selectedPixel.value) return `${rangeText} ${t("Click a pixel to read its value.", "点击像素查看数值。")}`;
  return values
    ? rangeText
    : `${rangeText} ${t("This pass has no fragment at the selected pixel.", "该 Pass 在所选像素处没有片元。")}`;
}

/** Creates the watch panel. The watch is active only while the panel exists. */
export function createWatchPanel(): HTMLElement {
  const objectIndex = computed(() => (selection.value.kind === "object" ? selection.value.index : -1));
  const material = computed(
    () =>
      loadedScene.value && findMaterialDescription(loadedScene.value.description, { owner: selection.value, key: "" }),
  );
  const passCount = computed(() => material.value?.passes.length ?? 0);
  const pass = computed(() => (selectedPass.value < passCount.value ? selectedPass.value : 0));
  const variables = signal<WatchVariable[]>([]);
  const variableIndex = computed(() => {
    const { name, line = 0 } = selectedVariable.value ?? {};
    const sameNameVariables = variables.value.filter((candidate) => candidate.name === name);
    const nearest = sameNameVariables.sort((a, b) => Math.abs(a.line - line) - Math.abs(b.line - line))[0];
    return nearest ? variables.value.indexOf(nearest) : -1;
  });
  createEffect(() => {
    watchTarget.value = undefined;
    if (!material.value?.ok) return setSignal(variables, []);
    const target = { objectIndex: objectIndex.value, pass: pass.value };
    // The request fails for a pass that the frame does not draw; treat that as having no variables.
    const pendingVariables = session.request("listWatchVariables", target).catch(() => ({ variables: [] }));
    const isResolved = signal(false);
    onResolved(pendingVariables, (response) => {
      variables.value = response.variables;
      isResolved.value = true;
    });
    createEffect(() =>
      setSignal(
        watchTarget,
        isResolved.value && variableIndex.value >= 0 ? { ...target, variable: variableIndex.value } : undefined,
      ),
    );
  });
  onCleanup(() => setSignal(watchTarget, undefined));

  const createMenu = (
    label: string,
    getLabels: () => string[],
    getSelectedIndex: () => number,
    onSelect: (index: number) => void,
  ) =>
    rebuildOnChange(
      createElement("label"),
      computed(() => JSON.stringify(getLabels())),
      () => {
        const field = createSelectField(
          label,
          getLabels().map((text, value) => ({ value, label: text })),
          onSelect,
        );
        createEffect(() => field.setValue(getSelectedIndex()));
        return [label, field.node];
      },
    );
  const objectMenu = createMenu(
    t("Object", "物体"),
    () => ["–", ...(loadedScene.value?.description.objects.map(({ name }) => name) ?? [])],
    () => objectIndex.value + 1,
    (index) => setSignal(selection, index === 0 ? { kind: "camera" } : { kind: "object", index: index - 1 }),
  );
  const passMenu = createMenu(
    "Pass",
    () => material.value?.passes.map(({ name }, index) => `${index} ${name}`) ?? [],
    () => pass.value,
    (index) => setSignal(selectedPass, index),
  );
  const variableMenu = createMenu(
    t("Variable", "变量"),
    () => [
      "–",
      ...variables.value.map(({ type, name, file, line }) => `${type} ${name} · ${getBaseName(file)}:${line}`),
    ],
    () => variableIndex.value + 1,
    (index) => setSignal(selectedVariable, variables.peek()[index - 1]),
  );
  const valueReadout = bindChildren(createElement("p", { class: "watch-value", role: "status" }), () => {
    const values =
      selectedPixel.value &&
      watchResult.value?.values?.map((value) => (typeof value === "number" ? Number(value.toPrecision(6)) : value));
    return values && `${selectedVariable.peek()?.name} = ${values.length > 1 ? `(${values.join(", ")})` : values[0]}`;
  });
  return createElement(
    "div",
    {},
    createElement("div", { class: "bar" }, objectMenu, passMenu, variableMenu),
    valueReadout,
    bindChildren(createElement("p", { class: "hint" }), formatHint),
  );
}
