export type OnWarning = (warning: string) => void;

/** Warnings can quote values, so a process that runs for months could otherwise gather them without end. */
const MOST_REMEMBERED = 1000;

/** Passes each distinct warning on once. */
export function oncePerWarning(tell: OnWarning): OnWarning {
  const told = new Set<string>();
  return (warning) => {
    if (told.has(warning)) return;
    if (told.size === MOST_REMEMBERED) told.delete(told.values().next().value as string);
    told.add(warning);
    tell(warning);
  };
}

/** Where warnings go when a client has no `onWarning`. */
export const warnOnConsole: OnWarning = /* @__PURE__ */ oncePerWarning((warning) =>
  console.warn(`netbox-ts: ${warning}`),
);
