// What the user has made, beside the task: games, and typed texts. It lasts as long as the tab, across reloads.
const STORAGE_KEY = 'pegwise';
/** The longest untouched go first. */
const MAX_ENTRIES = 60;
/** A longer text would crowd the rest out of the browser's storage, so it does not outlast a reload. */
const MAX_STORED_CHARACTERS = 500_000;

/** A browser may refuse storage, or run out of it. The work then lasts until the page is left. */
function ifStorable<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

const entries = new Map<string, unknown>(ifStorable((storage) => JSON.parse(storage.getItem(STORAGE_KEY) ?? '[]')));

function save(): void {
  const stored = [...entries].filter(([, value]) => typeof value !== 'string' || value.length <= MAX_STORED_CHARACTERS);
  ifStorable((storage) => storage.setItem(STORAGE_KEY, JSON.stringify(stored)));
}

addEventListener('pagehide', save);
// A phone may discard a hidden tab without a word.
document.addEventListener('visibilitychange', save);

export const recall = <T>(key: string): T | undefined => entries.get(key) as T | undefined;

/** `value` must be able to stand as JSON. */
export function keep(key: string, value: unknown): void {
  entries.delete(key);
  entries.set(key, value);
  if (entries.size > MAX_ENTRIES) entries.delete(entries.keys().next().value as string);
}

/** Makes a control hold what was last entered in a control of its id. */
export function kept<Control extends HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement>(
  control: Control,
): Control {
  control.value = recall<string>(control.id) ?? control.value;
  control.addEventListener('input', () => keep(control.id, control.value));
  return control;
}
