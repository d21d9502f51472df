// Localization for the lab, figures and lessons: English and Simplified Chinese.

export type Language = "en" | "zh";

/** Text in both languages, or a plain string that needs no translation, such as a line of ShaderLab. */
export type Localized = string | Record<Language, string>;

/** Returns the language for a BCP 47 tag such as "zh-CN". Unsupported languages map to English. */
export function parseLanguageTag(tag: string): Language {
  return /^zh\b/i.test(tag) ? "zh" : "en";
}

/** Returns the language of the nearest `lang` attribute on `node` or an ancestor. */
export function getInheritedLanguage(node: Element): Language {
  return parseLanguageTag(node.closest("[lang]")?.getAttribute("lang") ?? "en");
}

/** Returns `text` in `language`, with `values` substituted for the placeholders `{0}`, `{1}`, … */
export function localize(text: Localized, language: Language, ...values: (string | number)[]): string {
  const template = typeof text === "string" ? text : text[language];
  return template.replace(/\{(\d)\}/g, (placeholder, index) => String(values[Number(index)] ?? placeholder));
}

/** A user-facing error with its text in both languages. `message` is the English text. */
export class LocalizedError extends Error {
  readonly text: Localized;

  constructor(text: Localized, ...values: (string | number)[]) {
    super(localize(text, "en", ...values));
    this.text = { en: this.message, zh: localize(text, "zh", ...values) };
  }
}

/** Returns the message of any thrown value, in `language` if it is a `LocalizedError`. */
export function formatError(error: unknown, language: Language): string {
  if (error instanceof LocalizedError) return localize(error.text, language);
  return error instanceof Error ? error.message : String(error);
}
