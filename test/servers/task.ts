/** What every slow step of a start takes: a way to be cancelled and a way to say what it is doing. */
export interface Task {
  signal: AbortSignal;
  log(message: string): void;
}

/** By default a task is never cancelled, and silent. */
export function createTask({ signal, log }: Partial<Task> = {}): Task {
  return { signal: signal ?? new AbortController().signal, log: log ?? (() => {}) };
}
