// The edits that `Scene.set` has made to a scene. `null` undoes one by replaying the others on the original scene.
import type { SceneDescription } from "../engine/protocol.ts";
import {
  applySetting,
  applySettings,
  type Edit,
  type JsonObject,
  type PropertyPath,
  type Scene,
} from "../widgets/scene.ts";

const isRemoval = ({ value }: Edit) => value === undefined || value === null;

const applyEdit = (scene: Scene, { path, value, materials }: Edit) => applySetting(scene, path, value, materials);

/** Returns whether `outer` is `inner`, or the vector of which `inner` is a component. */
function containsPath(outer: PropertyPath, inner: PropertyPath): boolean {
  const serialize = ({ owner, key, pass }: PropertyPath) => JSON.stringify([owner, key, pass]);
  return serialize(outer) === serialize(inner) && (outer.component ?? inner.component) === inner.component;
}

/** Returns whether the owner exists. It does not after the edit that added it, such as `scene.lights`, is undone. */
function hasOwner(scene: Scene, { owner }: PropertyPath): boolean {
  if (owner.kind === "material") return Object.hasOwn(scene.materials ?? {}, owner.name);
  if (owner.kind === "object") return owner.index < scene.objects.length;
  return owner.kind !== "light" || owner.index < (scene.lights?.length ?? 1);
}

/** Immutable, so that a rejected `set` leaves the previous log intact. */
export class EditLog {
  /** The original scene with every edit applied. */
  readonly scene: Scene;
  readonly edits: readonly Edit[];
  readonly #original: Scene;
  /** The paths that `null` has restored. A repeated `null` must not remove the original scene's value. */
  readonly #restoredPaths: readonly PropertyPath[];

  constructor(
    original: Scene,
    scene = original,
    edits: readonly Edit[] = [],
    restoredPaths: readonly PropertyPath[] = [],
  ) {
    this.#original = original;
    this.scene = scene;
    this.edits = edits;
    this.#restoredPaths = restoredPaths;
  }

  /**
   * Returns the log after `settings`. `null` undoes the edits of its path, and removes the key if the path was never
   * set. `description` is that of `scene`. Throws if a path is invalid.
   */
  append(settings: JsonObject, description: SceneDescription): EditLog {
    let log: EditLog = this;
    applySettings(this.scene, settings, description, (_scene, edit) => {
      log = isRemoval(edit) ? log.#undo(edit) : log.#add(edit);
      return log.scene;
    });
    return log;
  }

  #add(edit: Edit): EditLog {
    // Dropping overwritten edits bounds the log during an animation. Once a named material is edited their order
    // matters, because an object copies a shared material when it is first edited.
    const isOrderSignificant = ["material", "object"].every((kind) =>
      [...this.edits, edit].some(({ path }) => path.owner.kind === kind),
    );
    const kept = this.edits.filter(
      (other) => isOrderSignificant || isRemoval(other) || !containsPath(edit.path, other.path),
    );
    return new EditLog(this.#original, applyEdit(this.scene, edit), [...kept, edit], this.#restoredPaths);
  }

  #undo(removal: Edit): EditLog {
    const kept = this.edits.filter((edit) => isRemoval(edit) || !containsPath(removal.path, edit.path));
    const isRestored = this.#restoredPaths.some((path) => containsPath(path, removal.path));
    if (kept.length === this.edits.length) return isRestored ? this : this.#add(removal);
    const scene = kept.reduce(
      (edited, edit) => (hasOwner(edited, edit.path) ? applyEdit(edited, edit) : edited),
      this.#original,
    );
    return new EditLog(this.#original, scene, kept, [...this.#restoredPaths, ...(isRestored ? [] : [removal.path])]);
  }
}
