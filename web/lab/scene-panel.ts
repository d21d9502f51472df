// The Scene panel: the list of objects and lights, and the controls of the selected item.
import { computed, signal } from "@preact/signals-core";
import type { MaterialDescription } from "../engine/protocol.ts";
import type { PrimitiveName } from "../engine/scene-json.ts";
import { LIGHT_DEFAULTS, RENDER_STATE_COMMANDS } from "../generated/scene-constants.ts";
import {
  type ControlHost,
  type ControlOptions,
  createControlAtPath,
  findMaterialDescription,
  formatStateAsShaderLab,
  type LoadedScene,
} from "../widgets/controls.ts";
import { type Child, createButton, createElement } from "../widgets/dom.ts";
import { createCheckboxField, createSelectField } from "../widgets/fields.ts";
import { resolveCamera } from "../widgets/orbit.ts";
import { getLights, getObjectMaterial, type LightType, type Owner, type Scene } from "../widgets/scene.ts";
import { bindControl, createControlHost, createControlList } from "./control-list.ts";
import { editScene, project } from "./document.ts";
import { pickAdditionalFiles } from "./file-input.ts";
import { filterPaths, MODEL_PATTERN, SHADER_PATTERN } from "./files.ts";
import { t } from "./preferences.ts";
import { loadedScene } from "./renderer.ts";
import { addLight, addObject, countMaterialUsers, getSharedMaterialOwner, removeFromScene } from "./scene-edits.ts";
import {
  bindAttribute,
  copyToClipboard,
  createIconButton,
  createSegmentedControl,
  rebuildOnChange,
  setSignal,
} from "./ui.ts";
import { selection } from "./view-state.ts";

/** Chinese labels by built-in mesh name. */
const BUILT_IN_MESHES: Record<PrimitiveName, string> = {
  cube: "立方体",
  sphere: "球体",
  quad: "四边形",
  plane: "平面",
  cylinder: "圆柱",
  capsule: "胶囊",
  torus: "圆环",
  knot: "纽结",
};
/** Chinese labels by light type. */
const LIGHT_TYPES: Record<LightType, string> = { directional: "平行光", point: "点光源", spot: "聚光灯" };
const BUILT_IN_SHADERS = ["Standard", "Diffuse", "Unlit/Color", "Unlit/Texture", "Sprites/Default"];

const selectedPass = signal("0");
const editsSharedMaterial = signal(true);

const toChoices = (values: string[]) => values.map((value) => ({ value, label: value }));
const getLightTypeChoices = () =>
  Object.entries(LIGHT_TYPES).map(([value, chinese]) => ({ value, label: t(`${value} light`, chinese) }));
const getBuiltInMeshChoices = () =>
  Object.entries(BUILT_IN_MESHES).map(([value, chinese]) => ({ value, label: t(value, chinese) }));
const createHeading = (title: string, ...actions: Child[]) =>
  createElement("div", { class: "heading" }, createElement("h2", { class: "eyebrow" }, title), ...actions);

/** Returns a function that creates the control for a key of `owner`. */
function createControlFactory(owner: Owner, initialScene: LoadedScene, host: ControlHost = createControlHost()) {
  return (key: string, label?: string, options: ControlOptions = {}, pass?: number) =>
    bindControl(createControlAtPath({ owner, key, pass }, initialScene, host, { label, ...options }));
}

function createOutliner(): HTMLElement {
  const names = computed(() => {
    const { scene } = project.value;
    const objects = scene.objects.map(({ name }, index) =>
      String(name ?? loadedScene.value?.description.objects[index]?.name ?? index),
    );
    const lights = getLights(scene).map(({ name }) => String(name ?? t("light", "光源")));
    return JSON.stringify([objects, lights]);
  });
  const createChip = (name: string, owner: typeof selection.value) =>
    bindAttribute(
      createButton(name, () => setSignal(selection, owner), { "data-kind": owner.kind }),
      "aria-pressed",
      () => String(JSON.stringify(selection.value) === JSON.stringify(owner)),
    );
  return rebuildOnChange(
    createElement("div", { class: "outliner", role: "group", "aria-label": t("Selection", "所选对象") }),
    names,
    (text) => {
      const [objects = [], lights = []] = JSON.parse(text) as string[][];
      return [
        ...objects.map((name, index) => createChip(name, { kind: "object", index })),
        ...lights.map((name, index) => createChip(name, { kind: "light", index })),
        createChip(t("camera", "相机"), { kind: "camera" }),
      ];
    },
  );
}

function createAddMenu(): HTMLElement {
  const label = t("Add…", "添加…");
  const choices = [
    { value: "", label },
    ...getBuiltInMeshChoices(),
    ...getLightTypeChoices(),
    { value: "files", label: t("files…", "文件…") },
  ];
  const menu = createSelectField<string>(label, choices, (selected) => {
    menu.setValue("");
    if (selected === "files") pickAdditionalFiles();
    else if (selected)
      editScene((scene) =>
        selected in BUILT_IN_MESHES ? addObject(scene, selected) : addLight(scene, selected as LightType),
      );
  });
  return menu.node;
}

function createStateControls(owner: Owner, material: MaterialDescription, initialScene: LoadedScene): Child[] {
  const createControl = createControlFactory(owner, initialScene);
  const pass = computed(() => (Number(selectedPass.value) < material.passes.length ? selectedPass.value : "0"));
  const passes = material.passes.map(({ name, lightMode }, index): [string, string] => [
    String(index),
    `${index} ${name || lightMode}`,
  ]);
  const copyState = () => {
    const { description } = loadedScene.peek() ?? initialScene;
    void copyToClipboard(
      formatStateAsShaderLab(findMaterialDescription(description, { owner, key: "" }) ?? material, Number(pass.peek())),
    );
  };
  const commands = RENDER_STATE_COMMANDS.filter((command) => command !== "Queue");
  return [
    createHeading(
      t("Render state", "渲染状态"),
      createButton(t("Copy as ShaderLab", "复制为 ShaderLab"), copyState, { class: "link" }),
    ),
    createControl("Queue"),
    passes.length > 1 && createSegmentedControl("Pass", passes, pass, (selected) => setSignal(selectedPass, selected)),
    rebuildOnChange(createElement("div"), pass, (index) =>
      commands.map((command) => createControl(command, undefined, {}, passes.length > 1 ? Number(index) : undefined)),
    ),
  ];
}

function createSharingCheckbox(userCount: number): Child {
  const label = t("Change all {0} objects that share this material", "同时修改共用此材质的 {0} 个物体", userCount);
  const field = createCheckboxField(label, (checked) => setSignal(editsSharedMaterial, checked), label);
  field.setValue(editsSharedMaterial.peek());
  return userCount > 1 && field.node;
}

function createObjectControls(owner: { kind: "object"; index: number }, initialScene: LoadedScene): Child[] {
  const { scene, description } = initialScene;
  const { files } = project.peek();
  const createControl = createControlFactory(owner, initialScene);
  const materialOwner = editsSharedMaterial.peek() ? getSharedMaterialOwner(scene, owner) : owner;
  // A per-object property value overrides the material's, so edit it on the object.
  const getPropertyOwner = (name: string) =>
    name in Object(scene.objects[owner.index]?.properties) ? owner : materialOwner;
  const material = findMaterialDescription(description, { owner, key: "" });
  const properties = material?.properties.filter(({ attributes }) => !attributes.includes("HideInInspector")) ?? [];
  const meshes = [
    ...getBuiltInMeshChoices(),
    ...toChoices([...Object.keys(scene.meshes ?? {}), ...filterPaths(files, MODEL_PATTERN)]),
  ];
  const shaderOptions = {
    options: toChoices([...filterPaths(files, SHADER_PATTERN), ...BUILT_IN_SHADERS]),
    defaultValue: getObjectMaterial(scene, owner.index)?.source ? "source" : "Diffuse",
  };
  return [
    createSharingCheckbox(countMaterialUsers(scene, owner.index)),
    ...(material && material.passes.length > 0 ? createStateControls(materialOwner, material, initialScene) : []),
    createHeading(t("Material", "材质")),
    createControlFactory(materialOwner, initialScene)("shader", t("Shader", "着色器"), shaderOptions),
    ...properties.map(({ name }) => createControlFactory(getPropertyOwner(name), initialScene)(name)),
    createHeading(
      t("Object", "物体"),
      createIconButton("remove", t("Remove the object", "移除该物体"), () =>
        editScene((current) => removeFromScene(current, owner)),
      ),
    ),
    createControl("mesh", t("Mesh", "网格"), { options: meshes, defaultValue: "" }),
    createControl("position", t("Position", "位置")),
    createControl("rotation", t("Rotation", "旋转")),
    createControl("scale", t("Scale", "缩放")),
    createControl("active", t("Active", "启用")),
  ];
}

function createLightControls(owner: { kind: "light"; index: number }, initialScene: LoadedScene): Child[] {
  const light = getLights(initialScene.scene)[owner.index];
  if (!light) return [];
  const createControl = createControlFactory(owner, initialScene);
  const type = light.type ?? LIGHT_DEFAULTS.type;
  return [
    createHeading(
      t("Light", "光源"),
      createIconButton("remove", t("Remove the light", "移除该光源"), () =>
        editScene((current) => removeFromScene(current, owner)),
      ),
    ),
    createControl("type", t("Type", "类型"), { options: getLightTypeChoices() }),
    createControl("color", t("Color", "颜色")),
    createControl("intensity", t("Intensity", "强度"), { range: [0, 8, 0.01] }),
    type !== "directional" && createControl("position", t("Position", "位置")),
    type !== "point" && createControl("rotation", t("Rotation", "旋转")),
    type !== "directional" && createControl("range", t("Range", "范围"), { range: [0.1, 50, 0.1] }),
    type === "spot" &&
      createControl("spotAngle", t("Spot angle", "聚光角度"), {
        range: [1, 179, 1],
      }),
    createControl("shadows", t("Shadows", "阴影"), {
      options: [
        { value: false, label: t("None", "无") },
        { value: "hard", label: t("Hard", "硬阴影") },
        { value: true, label: t("Soft", "软阴影") },
      ],
    }),
  ];
}

function createCameraControls(initialScene: LoadedScene): Child[] {
  const { size, camera } = initialScene.description;
  // `lookAt` overrides `rotation`, so convert it to a rotation before any edit.
  const host = {
    ...createControlHost(),
    edit: (transform: (scene: Scene) => Scene, undoGroup: string) =>
      editScene((current) => transform({ ...current, camera: resolveCamera(current) }), undoGroup),
  };
  const createControl = createControlFactory({ kind: "camera" }, initialScene, host);
  const createSceneControl = createControlFactory({ kind: "scene" }, initialScene);
  return [
    createHeading(t("Camera", "相机")),
    createControl("position", t("Position", "位置"), { defaultValue: camera.position }),
    createControl("rotation", t("Rotation", "旋转"), { defaultValue: camera.rotation }),
    camera.orthographicSize === undefined
      ? createControl("fov", t("Field of view", "视野"), { range: [5, 120, 1], defaultValue: camera.fov })
      : createControl("orthographicSize", t("Orthographic size", "正交尺寸")),
    createControl("near", t("Near plane", "近裁剪面"), { defaultValue: camera.near }),
    createControl("far", t("Far plane", "远裁剪面"), { defaultValue: camera.far }),
    createControl("background", t("Background", "背景")),
    createControl("msaa", "MSAA", {
      options: [
        { value: 1, label: t("Off", "关闭") },
        { value: 4, label: "4×" },
      ],
    }),
    createHeading(t("Image", "画面")),
    createSceneControl("size", t("Size in pixels", "像素尺寸"), { defaultValue: size }),
    createSceneControl("colorSpace", t("Color space", "颜色空间"), {
      options: [
        { value: "gamma", label: t("Gamma", "伽马") },
        { value: "linear", label: t("Linear", "线性") },
      ],
    }),
  ];
}

/** Creates the Scene panel. */
export function createScenePanel(): HTMLElement {
  const createControls = (initialScene: LoadedScene) => {
    const selected = selection.peek();
    if (selected.kind === "camera") return createCameraControls(initialScene);
    const { kind, index } = selected;
    if (kind === "light") return createLightControls({ kind, index }, initialScene);
    return initialScene.description.objects[index] ? createObjectControls({ kind, index }, initialScene) : [];
  };
  const getLayoutKey = ({ scene, description }: LoadedScene) => {
    const owner = selection.value;
    const shader = findMaterialDescription(description, { owner, key: "" })?.shaderName;
    const sharedOwner = editsSharedMaterial.value && getSharedMaterialOwner(scene, owner);
    return [owner, sharedOwner, shader, description.objects.length, getLights(scene).map(({ type }) => type)];
  };
  return createElement(
    "div",
    {},
    createHeading(t("In the scene", "场景内容"), createAddMenu()),
    createOutliner(),
    createControlList(createControls, getLayoutKey),
  );
}
