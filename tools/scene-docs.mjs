// Generates the reference tables of docs/scene.md from the schema. `npm run update-scene-docs` updates the page.
// A table lies between `<!-- schema: NAME... -->`, which lists definitions, and `<!-- end -->`.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { definitions, getDefinition, listEnumValues, resolveSchema } from "./scene-schema.mjs";

/** @typedef {import("./scene-schema.mjs").Schema} Schema */
/** @typedef {Map<string, string>} Anchors The anchor of the section that documents each type, by type name. */

const TABLE_PATTERN = /<!-- schema: ([\w ]+) -->\n.*?<!-- end -->/gs;

/**
 * Formats `rows`, whose keys are the column headings, as a Markdown table without its empty columns.
 * @param {Record<string, string | undefined>[]} rows
 */
function formatTable(rows) {
  const headings = Object.keys(rows[0] ?? {}).filter((heading) => rows.some((row) => row[heading]));
  const lines = [headings, ...rows.map((row) => headings.map((heading) => row[heading] ?? ""))].map(
    (cells) => `| ${cells.join(" | ")} |`,
  );
  return lines.toSpliced(1, 0, `|${"---|".repeat(headings.length)}`).join("\n");
}

/** @param {unknown} value */
const formatLiteral = (value) => `\`${JSON.stringify(value).replaceAll(",", ", ")}\``;

/**
 * Describes the values that `schema` accepts. A named type becomes a link to its section.
 * @param {Schema} schema
 * @param {Anchors} anchors
 * @returns {string}
 */
function describeType(schema, anchors) {
  const resolved = resolveSchema(schema);
  const { title, type, anyOf, items, minItems, maxItems, additionalProperties } = resolved;
  if (title) return `[${title}](#${anchors.get(title)})`;
  if (anyOf) return anyOf.map((option) => describeType(option, anchors)).join(" or ");
  if (additionalProperties) return `map of ${describeElements(additionalProperties, anchors)}`;
  if (!items) return type ?? listEnumValues(resolved).map(formatLiteral).join(", ");
  const length = minItems === undefined ? "" : minItems === maxItems ? `${minItems} ` : `${minItems} to ${maxItems} `;
  return `array of ${length}${describeElements(items, anchors)}`;
}

/**
 * Describes the elements of an array or a map.
 * @param {Schema} schema
 * @param {Anchors} anchors
 */
function describeElements(schema, anchors) {
  const description = describeType(schema, anchors);
  return schema.anyOf ? `(${description})` : schema.type ? `${description}s` : description;
}

/**
 * Describes the numeric range of `schema`, its elements or its alternatives. A named type documents its own range.
 * @param {Schema} schema
 * @returns {string}
 */
function describeRange(schema) {
  const { title, minimum, exclusiveMinimum, maximum, items, anyOf = [] } = resolveSchema(schema);
  if (title) return "";
  if (maximum !== undefined) return `${minimum} to ${maximum}`;
  if (minimum !== undefined) return `≥ ${minimum}`;
  if (exclusiveMinimum !== undefined) return `> ${exclusiveMinimum}`;
  return (items ? [items] : anyOf).map(describeRange).join("");
}

/**
 * Returns the table rows for `definition`: one per key, one per described value, or one for the type itself.
 * @param {Schema} definition
 * @param {Anchors} anchors
 */
function makeRows({ title, ...definition }, anchors) {
  const { properties, required = [], anyOf, description } = definition;
  if (properties) {
    // A key that references another definition's key is documented there.
    const ownProperties = Object.entries(properties).filter(([, { $ref }]) => !$ref?.includes("/properties/"));
    return ownProperties.map(([key, property]) => {
      const schema = resolveSchema(property);
      return {
        Key: `\`${key}\`${required.includes(key) ? " (required)" : ""}`,
        Type: describeType(schema, anchors),
        Range: describeRange(schema),
        Default: schema.default === undefined ? "" : formatLiteral(schema.default),
        Description: property.description ?? (schema.title ? "" : schema.description),
      };
    });
  }
  if (anyOf?.every((option) => "const" in option)) {
    return anyOf.map((option) => ({ Value: formatLiteral(option.const), Description: option.description }));
  }
  const type = describeType(definition, anchors);
  return [{ Name: title, Type: type, Range: describeRange(definition), Description: description }];
}

/**
 * Returns `page` with every table regenerated. Throws if a named type of the schema has no table.
 * @param {string} page
 */
export function updateSchemaTables(page) {
  /** @type {Anchors} */
  const anchors = new Map();
  for (const { 1: names = "", index } of page.matchAll(TABLE_PATTERN)) {
    const heading = [...page.slice(0, index).matchAll(/^#+ (.*)/gm)].at(-1)?.[1] ?? "";
    const anchor = heading.toLowerCase().replaceAll(" ", "-");
    for (const name of names.split(" ")) anchors.set(getDefinition(name).title ?? name, anchor);
  }
  for (const [name, { title }] of Object.entries(definitions)) {
    if (title && !anchors.has(title)) throw new Error(`docs/scene.md has no "<!-- schema: ${name} -->" table`);
  }
  return page.replace(TABLE_PATTERN, (_, /** @type {string} */ names) => {
    const rows = names.split(" ").map((name) => makeRows(getDefinition(name), anchors));
    return `<!-- schema: ${names} -->\n\n${formatTable(rows.flat())}\n\n<!-- end -->`;
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const file = new URL("../docs/scene.md", import.meta.url);
  writeFileSync(file, updateSchemaTables(readFileSync(file, "utf8")));
}
