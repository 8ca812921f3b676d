// What this browser, or this tab alone, remembers. With storage blocked, it lasts until the page is reloaded.

type Scope = "browser" | "tab";

const storage = (scope: Scope) => (scope === "tab" ? sessionStorage : localStorage);

export function remember(key: string, value: string, scope: Scope = "browser"): void {
  try {
    storage(scope).setItem(`koi.${key}`, value);
  } catch {
    // The caller still has the value.
  }
}

/** Returns "" for what was never stored. */
export function recall(key: string, scope: Scope = "browser"): string {
  try {
    return storage(scope).getItem(`koi.${key}`) ?? "";
  } catch {
    return "";
  }
}
