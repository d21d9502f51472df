// Generates the scene's TypeScript types and key lists from the schema into web/generated/, which git ignores.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { definitions, getDefinition, listEnumValues, listProperties, resolveSchema } from "./scene-schema.mjs";

/** @typedef {import("./scene-schema.mjs").Schema} Schema */

const OUTPUT_DIRECTORY = new URL("../web/generated/", import.meta.url);
const HEADER = "// Generated from src/scene/scene.schema.json by tools/generate-scene-modules.mjs. Do not edit.";

const NUMBER_ARRAY = `/** A flat array of numbers. The Node API also accepts a typed array. */
export type NumberArray =
  | number[]
  | Float32Array | Float64Array
  | Int8Array | Int16Array | Int32Array
  | Uint8Array | Uint8ClampedArray | Uint16Array | Uint32Array;`;

/** The reader treats null as an absent value, and JSON.stringify omits undefined. */
const ABSENT = "null | undefined";

/** The definitions that a property path can address. */
const OWNERS = ["scene", "object", "material", "light", "camera"];

/**
 * Returns the type name of `schema`, or its expansion if it has no title.
 * @param {Schema} schema
 * @returns {string}
 */
function formatType(schema) {
  const resolved = resolveSchema(schema);
  return resolved.title ?? expandType(resolved);
}

/**
 * Returns the type expression for `schema`, ignoring its title. Throws if it uses an unsupported construct.
 * @param {Schema} schema
 * @returns {string}
 */
function expandType(schema) {
  const { type, anyOf, items, minItems, maxItems, additionalProperties } = schema;
  if (anyOf) return anyOf.map(formatType).join(" | ");
  const values = listEnumValues(schema).map((value) => JSON.stringify(value));
  if (values.length > 0) return values.join(" | ");
  if (type === "integer") return "number";
  if (type === "number" || type === "string" || type === "boolean") return type;
  if (additionalProperties) return `{ [name: string]: ${formatType(additionalProperties)} | ${ABSENT} }`;
  if (!items) throw new Error(`cannot convert this schema to TypeScript: ${JSON.stringify(schema)}`);
  const element = formatType(items);
  if (minItems !== undefined && minItems === maxItems) return `[${Array(minItems).fill(element).join(", ")}]`;
  return element === "number" && maxItems === undefined ? "NumberArray" : `Array<${element}>`;
}

/**
 * Returns a line with the JSDoc comment for `schema`, or an empty string if it has no description.
 * @param {Schema} schema
 */
function formatComment({ description, default: defaultValue }, indent = "") {
  const suffix = defaultValue === undefined ? "" : ` @default ${JSON.stringify(defaultValue)}`;
  return description ? `${indent}/** ${description}.${suffix} */\n` : "";
}

/** @param {Schema} definition */
function formatDeclaration(definition) {
  const { title, properties, required = [], additionalProperties } = definition;
  if (!properties) return `${formatComment(definition)}export type ${title} = ${expandType(definition)};`;
  const members = listProperties(definition).map(([key, schema]) => {
    const type = formatType(schema);
    const member = required.includes(key) ? `${key}: ${type}` : `${key}?: ${type} | ${ABSENT}`;
    return `${formatComment(schema, "  ")}  ${member};\n`;
  });
  if (additionalProperties) members.push(`  [key: string]: ${formatType(additionalProperties)} | ${ABSENT};\n`);
  return `${formatComment(definition)}export interface ${title} {\n${members.join("")}}`;
}

function formatTypes() {
  const titled = Object.values(definitions).filter(({ title }) => title);
  return [NUMBER_ARRAY, ...titled.map(formatDeclaration)];
}

/**
 * Returns the distinct keys of the definitions `names` whose schemas satisfy `predicate`.
 * @param {string[]} names
 * @param {(schema: Schema) => boolean} predicate
 */
function findKeys(names, predicate = () => true) {
  const properties = names.flatMap((name) => Object.entries(getDefinition(name).properties ?? {}));
  return [...new Set(properties.filter(([, schema]) => predicate(schema)).map(([key]) => key))];
}

function formatConstants() {
  /** @type {(schema: Schema, name: string) => boolean} */
  const refersTo = (schema, name) => schema.$ref === `#/$defs/${name}`;
  /** @type {(name: string, comment: string, keys: string[]) => string} */
  const formatKeySet = (name, comment, keys) =>
    `/** ${comment} */\nexport const ${name}: readonly string[] = ${JSON.stringify(keys)};`;
  /** @type {(name: string, comment: string, value: unknown) => string} */
  const formatLiteral = (name, comment, value) =>
    `/** ${comment} */\nexport const ${name} = ${JSON.stringify(value)} as const;`;
  /** @type {(name: string) => string} */
  const formatDefaults = (name) => {
    const values = listProperties(getDefinition(name)).map(([key, schema]) => [key, schema.default]);
    const type = getDefinition(name).title;
    const literal = `${JSON.stringify(Object.fromEntries(values))} satisfies Partial<Types.${type}>`;
    return `/** The default values of the keys of ${type}. */\nexport const ${name.toUpperCase()}_DEFAULTS = ${literal};`;
  };

  return [
    'import type * as Types from "./scene-types.ts";',
    formatKeySet("OBJECT_KEYS", "The keys of an object.", findKeys(["object"])),
    formatKeySet("LIGHT_KEYS", "The keys of a light.", findKeys(["light"])),
    formatKeySet("CAMERA_KEYS", "The keys of the main camera.", findKeys(["camera"])),
    formatKeySet("SCENE_KEYS", "The top-level keys.", findKeys(["scene"])),
    formatKeySet("MATERIAL_KEYS", "The keys of a material.", findKeys(["material"])),
    formatKeySet(
      "COLOR_KEYS",
      "The keys that a property path can address and that accept a color.",
      findKeys(OWNERS, (schema) => (schema.anyOf ?? [schema]).some((option) => refersTo(option, "color"))),
    ),
    formatKeySet(
      "VECTOR_KEYS",
      "The keys that a property path can address and that hold a vector or a scale.",
      findKeys(OWNERS, (schema) => refersTo(schema, "vector") || refersTo(schema, "scale")),
    ),
    formatKeySet(
      "FREE_TEXT_KEYS",
      "The keys whose strings are names or text, even if they look like file paths.",
      findKeys(Object.keys(definitions), (schema) => refersTo(schema, "objectName") || "contentMediaType" in schema),
    ),
    formatLiteral(
      "RENDER_STATE_COMMANDS",
      "The keys of a material's `state`, in display order.",
      findKeys(["renderState"]),
    ),
    formatLiteral("SAMPLE_NAMES", "The procedural images.", listEnumValues(getDefinition("sampleName"))),
    formatLiteral(
      "VOLUME_SAMPLE_TYPES",
      "The sample types of a raw volume.",
      listEnumValues({ $ref: "#/$defs/isosurface/properties/type" }),
    ),
    ...["scene", "object", "light", "camera"].map(formatDefaults),
  ];
}

/** Writes the generated modules. An unchanged file is not rewritten, so that file watchers do not fire. */
export function generateSceneModules() {
  mkdirSync(OUTPUT_DIRECTORY, { recursive: true });
  const modules = { "scene-types.ts": formatTypes(), "scene-constants.ts": formatConstants() };
  for (const [name, declarations] of Object.entries(modules)) {
    const file = new URL(name, OUTPUT_DIRECTORY);
    const source = `${[HEADER, ...declarations].join("\n\n")}\n`;
    if (!existsSync(file) || readFileSync(file, "utf8") !== source) writeFileSync(file, source);
  }
}
