// Script of embed.html: one figure with attributes taken from the URL fragment, for hosts that allow only iframes.
import { LIVE_ATTRIBUTES, SOURCE_ATTRIBUTES } from "./attributes.ts";

/** The fragment is untrusted, so these attributes must be same-origin URLs. */
const URL_ATTRIBUTES = ["src", "poster"];

function showFigure(): void {
  const link = new URLSearchParams(location.hash.slice(1));
  const figure = document.createElement("frag-scope");
  const crossOriginAttribute = URL_ATTRIBUTES.find(
    (name) => new URL(link.get(name) ?? "", location.href).origin !== location.origin,
  );
  for (const name of [...SOURCE_ATTRIBUTES, ...LIVE_ATTRIBUTES]) {
    const value = name === "project" && link.has(name) ? `${link}` : link.get(name);
    if (value !== null && !crossOriginAttribute) figure.setAttribute(name, value);
  }
  document.body.replaceChildren(
    crossOriginAttribute ? `The figure's ${crossOriginAttribute} must be on ${location.origin}.` : figure,
  );
}

document.body.style.margin = "0";
addEventListener("hashchange", showFigure);
showFigure();
