// What the browser remembers between visits. It may refuse to, and then the defaults do.

type Setting = "name" | "muted";

export function recall(setting: Setting): string {
  try {
    return localStorage.getItem(`formshift.${setting}`) ?? "";
  } catch {
    return "";
  }
}

export function remember(setting: Setting, value: string): void {
  try {
    localStorage.setItem(`formshift.${setting}`, value);
  } catch {
    // It lasts for this visit.
  }
}
