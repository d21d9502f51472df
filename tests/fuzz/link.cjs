// Fuzzes share link parsing, with the input as the URL fragment and as the compressed project JSON. Each input must
// yield a project that round-trips, or a localized error. tools/fuzz.mjs bundles this file for Jazzer.js.
const assert = require("node:assert/strict");
const { deflateSync } = require("node:zlib");
const { LocalizedError } = require("../../web/widgets/language.ts");
const { mapFilePaths } = require("../../web/widgets/scene.ts");
const { decodeProjectLink, encodeProjectLink, serializeProject } = require("../../web/widgets/share.ts");

async function checkRoundTrip(fragment) {
  const project = await decodeProjectLink(new URLSearchParams(fragment)).catch((error) => {
    if (!(error instanceof LocalizedError)) throw error;
  });
  if (!project) return;
  mapFilePaths(project.scene, (path) => path);
  const { step = 0 } = project.lesson ?? {};
  assert.ok(Number.isInteger(step) && step >= 0);
  assert.equal(serializeProject(await decodeProjectLink(await encodeProjectLink(project))), serializeProject(project));
}

exports.fuzz = async (bytes) => {
  await checkRoundTrip(bytes.toString());
  await checkRoundTrip(`v=1&project=${deflateSync(bytes).toString("base64url")}`);
};
