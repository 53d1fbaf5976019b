/** Stands where a wrong filter or path does, so that the compile error reads as the fix. */
export interface Refused<Message, Nearest = never> {
  readonly refused: Message;
  readonly nearest: Nearest;
}

/** The keys that share the first three letters, or else the first. */
export type Starting<Candidates, K> = K extends `${infer A}${infer B}${infer C}${string}`
  ? [Extract<Candidates, `${A}${B}${C}${string}`>] extends [never]
    ? Extract<Candidates, `${A}${string}`>
    : Extract<Candidates, `${A}${B}${C}${string}`>
  : Candidates;
