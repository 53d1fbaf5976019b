import { printed, type Remedy, remediesIn, type Text } from '@netbox-ts/catalog/remedy';
export type OnWarning = (warning: string) => void;

/** Inside the client a warning keeps its parts. */
export type Warn = (warning: Text) => void;

const TAKES_ADVICE = Symbol.for('netbox-ts.takesAdvice');

/** An `onWarning` of the client's own or of a front end, which gets each warning with its parts and not as a string. */
export function takingAdvice(warn: Warn): Warn {
  return Object.assign(warn, { [TAKES_ADVICE]: true });
}

/** The `warnings` of a result, and the `remedies` that they name. */
export function reported(warnings: readonly Text[]): { warnings: string[]; remedies?: Remedy[] } {
  return { warnings: printed(warnings.map(String), warnings), ...remediesIn(warnings) };
}

/** Warnings can quote values, so a process that runs for months could otherwise gather them without end. */
const MOST_REMEMBERED = 1000;

/** Passes each distinct warning on once. */
export function oncePerWarning(tell: OnWarning): Warn {
  const told = new Set<string>();
  return (warning) => {
    const text = String(warning);
    if (told.has(text)) return;
    if (told.size === MOST_REMEMBERED) told.delete(told.values().next().value as string);
    told.add(text);
    tell(TAKES_ADVICE in tell ? (warning as string) : text);
  };
}

/** Where warnings go when a client has no `onWarning`. */
export const warnOnConsole: OnWarning = /* @__PURE__ */ oncePerWarning((warning) =>
  console.warn(`netbox-ts: ${warning}`),
);
