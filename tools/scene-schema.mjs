// Reads src/scene/scene.schema.json, the one definition of the scene format. The TypeScript types, the key lists and
// the tables of docs/scene.md are generated from it, and tests/node/scene-schema.test.mjs checks the C++ reader.
import { readFileSync } from "node:fs";

/**
 * The subset of JSON Schema that the scene schema uses. A definition's `title` is its TypeScript type name; a
 * definition without one is expanded wherever it is referenced.
 * @typedef {object} Schema
 * @property {string} [$ref]
 * @property {Record<string, Schema>} [$defs]
 * @property {string} [title]
 * @property {string} [description]
 * @property {unknown} [default]
 * @property {"array" | "boolean" | "integer" | "number" | "object" | "string"} [type]
 * @property {unknown} [const]
 * @property {unknown[]} [enum]
 * @property {Schema[]} [anyOf]
 * @property {Schema} [items]
 * @property {number} [minItems]
 * @property {number} [maxItems]
 * @property {number} [minimum]
 * @property {number} [exclusiveMinimum]
 * @property {number} [maximum]
 * @property {string} [contentMediaType]
 * @property {Record<string, Schema>} [properties]
 * @property {Schema | false} [additionalProperties]
 * @property {string[]} [required]
 */

/** @type {Schema} */
const root = JSON.parse(readFileSync(new URL("../src/scene/scene.schema.json", import.meta.url), "utf8"));

/**
 * Every definition by name. The root object is "scene".
 * @type {Record<string, Schema>}
 */
export const definitions = { scene: root, ...root.$defs };

/**
 * Returns the definition `name`. Throws if there is none.
 * @param {string} name
 */
export function getDefinition(name) {
  const definition = definitions[name];
  if (!definition) throw new Error(`the scene schema has no definition "${name}"`);
  return definition;
}

/**
 * Returns `schema` merged over the target of its `$ref`, which is a definition or a property of one.
 * @param {Schema} schema
 * @returns {Schema}
 */
export function resolveSchema({ $ref, ...siblings }) {
  if ($ref === undefined) return siblings;
  const [, name = "", key] = /^#\/\$defs\/(\w+)(?:\/properties\/(\w+))?$/.exec($ref) ?? [];
  const target = key === undefined ? getDefinition(name) : getDefinition(name).properties?.[key];
  if (!target) throw new Error(`the scene schema has no property at "${$ref}"`);
  return { ...resolveSchema(target), ...siblings };
}

/**
 * Returns the keys of the object `definition`, each with its resolved schema.
 * @param {Schema} definition
 * @returns {[key: string, schema: Schema][]}
 */
export function listProperties({ properties = {} }) {
  return Object.entries(properties).map(([key, schema]) => [key, resolveSchema(schema)]);
}

/**
 * Returns the literal values that `schema` or any of its alternatives enumerates.
 * @param {Schema} schema
 * @returns {unknown[]}
 */
export function listEnumValues(schema) {
  const { enum: values, const: constant, anyOf = [] } = resolveSchema(schema);
  return values ?? (constant === undefined ? anyOf.flatMap(listEnumValues) : [constant]);
}
