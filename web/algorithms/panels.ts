// The panels of the algorithm viewer.
import type { DrawAlgorithmResult, Inputs, Value, Variables } from "../engine/protocol.ts";
import { createButton, createElement, setChildren } from "../widgets/dom.ts";
import { createCheckboxField } from "../widgets/fields.ts";
import type { Language } from "../widgets/language.ts";
import { createLessonParagraphs, LESSON_GROUPS } from "../widgets/lesson.ts";
import { type ControlHost, createInputControl, formatValue } from "./controls.ts";
import { createHandles, getRubberBandShape } from "./handles.ts";
import { type AlgorithmLesson, mergeInputs } from "./lesson.ts";
import { TEXT } from "./messages.ts";

/** The viewer's state and actions that the panels use. `AlgorithmViewer` documents each member. */
export interface PanelHost extends ControlHost {
  readonly lesson: AlgorithmLesson;
  readonly language: Language;
  readonly example: number;
  readonly inputs: Inputs;
  readonly drawing: DrawAlgorithmResult | undefined;
  readonly errorMessage: string;
  readonly step: number;
  readonly isPlaying: boolean;
  snapsToGrid: boolean;
  selectExample(index: number): void;
  goToStep(step: number): void;
  togglePlaying(): void;
}

export interface Panel {
  node: HTMLElement;
  /** Updates the panel from the viewer's state. */
  update(): void;
}

/** Returns a function that calls `onChange` only if the JSON of `getState()` has changed since its last call. */
function createChangeDetector<State>(getState: () => State, onChange: (state: State) => void): () => void {
  let lastKey: string | undefined;
  return () => {
    const state = getState();
    const key = JSON.stringify([state]);
    if (key !== lastKey) onChange(state);
    lastKey = key;
  };
}

/** Creates the panel that displays the viewer's error message. */
export function createErrorPanel(viewer: PanelHost): Panel {
  const text = createElement("p", { role: "alert" });
  const update = createChangeDetector(
    () => viewer.errorMessage,
    (message) => setChildren(text, message),
  );
  return { node: createElement("div", { class: "error-message" }, text), update };
}

/** Creates the step buttons, the Play button and the step slider. */
export function createPlaybackPanel(viewer: PanelHost): Panel {
  const { translate } = viewer;
  const createControlButton = (name: "first" | "previous" | "play" | "next", onClick: () => void) =>
    createButton("", onClick, { class: name, "aria-label": translate(TEXT[name]), title: translate(TEXT[name]) });
  const playButton = createControlButton("play", () => viewer.togglePlaying());
  const scrubber = createElement("input", { type: "range", min: 0, "aria-label": translate(TEXT.step) });
  scrubber.addEventListener("input", () => viewer.goToStep(scrubber.valueAsNumber));
  const counter = createElement("span", { class: "counter" });
  return {
    node: createElement(
      "div",
      { class: "playback-bar" },
      createControlButton("first", () => viewer.goToStep(0)),
      createControlButton("previous", () => viewer.goToStep(viewer.step - 1)),
      playButton,
      createControlButton("next", () => viewer.goToStep(viewer.step + 1)),
      scrubber,
      counter,
    ),
    update() {
      const { stepIndex: index = 0, stepCount: count = 1 } = viewer.drawing ?? {};
      playButton.ariaPressed = String(viewer.isPlaying);
      scrubber.max = String(count - 1);
      scrubber.valueAsNumber = viewer.step;
      counter.textContent = `${index + 1} / ${count}`;
    },
  };
}

/** Replaces the spaces inside each point with no-break spaces, so that lines wrap only between points. */
const preventBreaksInPoints = (text: string) => text.replace(/\([^()]*\)/g, (point) => point.replaceAll(" ", "\u00a0"));

function createVariableNode([name, value]: Variables[number]): HTMLElement {
  const isMatrix = (name === "matrix" || name === "product") && Array.isArray(value);
  const cells = isMatrix
    ? value.flat().map((cell) => createElement("span", {}, formatValue(cell)))
    : [preventBreaksInPoints(formatValue(value)) || "∅"];
  const valueNode = createElement("dd", { class: isMatrix && `matrix size-${value.length}` }, ...cells);
  return createElement("div", { "data-variable": name }, createElement("dt", {}, name), valueNode);
}

/** Creates the pseudocode with the current line highlighted, and the current step's variables. */
export function createTracePanel(viewer: PanelHost): Panel {
  const lines = Object.entries({ ...viewer.lesson.actions, done: TEXT.done }).map(([action, text]) =>
    createElement("li", { "data-action": action }, ...createLessonParagraphs(text, viewer.language)),
  );
  const variables = createElement("dl", {
    class: "variables",
    tabindex: 0,
    "aria-label": viewer.translate(TEXT.variables),
  });
  const update = createChangeDetector(
    () => {
      const { step, result = [] } = viewer.drawing ?? {};
      return step?.action === "done" ? { ...step, variables: result } : step;
    },
    (step) => {
      for (const line of lines) line.ariaCurrent = line.dataset.action === step?.action ? "step" : null;
      variables.ariaLive = viewer.isPlaying ? "off" : "polite";
      setChildren(variables, ...(step?.variables ?? []).map(createVariableNode));
    },
  );
  return {
    node: createElement("div", { class: "trace" }, createElement("ol", { class: "actions" }, ...lines), variables),
    update,
  };
}

/** Creates the lesson's title and list of examples, with the current example expanded. */
export function createIntroductionPanel(viewer: PanelHost): Panel {
  const { lesson, translate } = viewer;
  const examples = lesson.examples.map(({ title, text }, index) => ({
    heading: createButton(translate(title), () => viewer.selectExample(index)),
    description: createElement("div", {}, ...createLessonParagraphs(text, viewer.language)),
  }));
  return {
    node: createElement(
      "div",
      {},
      createElement("p", { class: "eyebrow" }, translate(LESSON_GROUPS[lesson.group] ?? "")),
      createElement("h2", {}, translate(lesson.title)),
      createElement("p", { class: "summary" }, translate(lesson.summary)),
      createElement(
        "ul",
        { class: "examples" },
        ...examples.map(({ heading, description }) => createElement("li", {}, heading, description)),
      ),
    ),
    update() {
      for (const [index, { heading, description }] of examples.entries()) {
        heading.ariaExpanded = String(index === viewer.example);
        description.hidden = index !== viewer.example;
      }
    },
  };
}

/** Creates the input controls, the snap checkbox and the editing hints. */
export function createInputsPanel(viewer: PanelHost): Panel {
  const { lesson, translate } = viewer;
  const controls = Object.entries(lesson.inputs).map(([name, spec]) => createInputControl(name, spec, viewer));
  const snapField = createCheckboxField(
    translate(TEXT.snap),
    (checked) => {
      viewer.snapsToGrid = checked;
    },
    translate(TEXT.snap),
  );
  snapField.setValue(viewer.snapsToGrid);
  const handles = createHandles(lesson, mergeInputs(lesson));
  const rubberBandShape = getRubberBandShape(lesson);
  const hints = [
    rubberBandShape ? TEXT[rubberBandShape] : lesson.rubberBand && TEXT.clickToPlace,
    handles.length > 0 && TEXT.dragHandles,
    handles.some(({ movesAll }) => movesAll) && TEXT.dragAll,
    Object.values(lesson.inputs).some(({ editableAs }) => editableAs) && TEXT.clickToAdd,
    lesson.inputs.view && TEXT.dragToRotate,
    lesson.inputs.volume && TEXT.dropVolume,
  ];
  return {
    node: createElement(
      "div",
      {},
      ...controls.map(({ node }) => node),
      handles.some(({ input }) => !lesson.inputs[input]?.integer) && snapField.node,
      createElement("p", { class: "hint" }, hints.flatMap((hint) => (hint ? translate(hint) : [])).join(" ")),
    ),
    update() {
      const result: Record<string, Value> = Object.fromEntries(viewer.drawing?.result ?? []);
      for (const control of controls) control.setValue([viewer.inputs, result]);
    },
  };
}
