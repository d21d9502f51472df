// User preferences: language and theme.
import { computed, effect, type Signal, signal } from "@preact/signals-core";
import { type Language, localize, parseLanguageTag } from "../widgets/language.ts";

/** Creates a signal backed by localStorage. Storage errors are ignored here, because autosave reports them. */
function createPersistedSignal(key: string): Signal<string | null> {
  const stored = signal<string | null>(null);
  const ignoreStorageErrors = (access: () => void) => {
    try {
      access();
    } catch {}
  };
  ignoreStorageErrors(() => {
    stored.value = localStorage.getItem(key);
  });
  stored.subscribe((value) => ignoreStorageErrors(() => value && localStorage.setItem(key, value)));
  return stored;
}

export const preferredLanguage = createPersistedSignal("fragscope.language");
export const preferredTheme = createPersistedSignal("fragscope.theme");

const darkQuery = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(darkQuery.matches);
darkQuery.addEventListener("change", () => {
  systemIsDark.value = darkQuery.matches;
});

export const isTouchOnly = matchMedia("(hover: none)").matches;

export const language = computed<Language>(() => parseLanguageTag(preferredLanguage.value ?? navigator.language));
export const isDarkTheme = computed(() =>
  preferredTheme.value ? preferredTheme.value === "dark" : systemIsDark.value,
);

effect(() => {
  document.documentElement.lang = language.value === "zh" ? "zh-Hans" : "en";
  document.documentElement.style.colorScheme = isDarkTheme.value ? "dark" : "light";
});

/** Translates UI text and substitutes `values` for `{0}`, `{1}`, … A language change rebuilds the page. */
export function t(en: string, zh: string, ...values: (string | number)[]): string {
  return localize({ en, zh }, language.peek(), ...values);
}
