export type Tell = (message: string) => void;

/** Tells the user why a run is waiting or slow. Unlike progress, this also goes to a log file. */
export const notice: Tell = (message) => console.warn(`pegwise: ${message}`);

/** Gives notices, but never the same one twice in a row. */
export function createTeller(): Tell {
  let last = '';
  return (message) => {
    if (message !== last) notice(message);
    last = message;
  };
}
