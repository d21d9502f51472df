// The types of a scene file. `npm run build` and `npm run lint` generate web/generated/ from
// src/scene/scene.schema.json.
export type * from "../generated/scene-types.ts";
