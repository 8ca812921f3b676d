// What this browser remembers. With storage blocked, it lasts until the page is reloaded.

export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(`koi.${key}`, value);
  } catch {
    // The caller still has the value.
  }
}

export function recall(key: string): string | null {
  try {
    return localStorage.getItem(`koi.${key}`);
  } catch {
    return null;
  }
}
