import { setTimeout } from 'node:timers/promises';
import { type Delta, NetBoxError, type Watch } from 'netbox-ts/live';
import type { Row } from '../output/format.js';
import type { Read } from './read.js';
import { openStateFile } from './state-file.js';

export interface WatchFlags {
  fields?: string[];
  state?: string;
  once?: boolean;
  whole?: boolean;
  every?: number;
  wholeEvery?: number;
}

const DEFAULT_EVERY = 30;
/** These may be over by the next refresh. */
const PASSING = ['network', 'timeout', 'server_error', 'rate_limited', 'inconsistent_read'];

export async function watch(read: Read, type: string, words: readonly string[], flags: WatchFlags): Promise<void> {
  const { netbox, output, signal, warn } = read;
  const { once, whole, every = DEFAULT_EVERY } = flags;
  const file = flags.state === undefined ? undefined : await openStateFile(flags.state);
  try {
    const watching: Watch<Row> = await netbox.watch(type, {
      filters: await read.filters(type, words),
      fields: flags.fields && [...new Set(['id', ...flags.fields])],
      state: file?.saved?.state,
      wholeEvery: flags.wholeEvery && flags.wholeEvery * 1000,
      onWarning: warn,
      signal,
    });
    output.progress.stop();

    /**
     * Events are saved with the state that they lead to, and struck off once they are printed. If a crash came between
     * printing and saving, a row that then changed back would get no further event.
     */
    async function report(unsent: readonly Row[]): Promise<void> {
      const state = file && watching.state();
      if (state && unsent.length > 0) await file.save({ state, unsent });
      for (const event of unsent) await output.value(event, 0);
      if (state) await file.save({ state, unsent: [] });
    }

    if (file?.saved?.unsent.length) await report(file.saved.unsent);
    const everything = { added: [...watching.rows], changed: [], removed: [] };
    await report(eventsOf(file?.saved ? await watching.refresh({ whole, signal }) : everything));
    while (!once) {
      await setTimeout(every * 1000, undefined, { signal });
      const events = await watching.refresh({ whole, signal }).then(eventsOf, (error: unknown) => {
        if (!(error instanceof NetBoxError && PASSING.includes(error.code))) throw error;
        output.say(`warning: A refresh failed at ${new Date().toISOString()}, and is tried again. ${error.message}`);
        return [];
      });
      if (events.length > 0) await report(events);
    }
  } finally {
    await file?.close();
  }
}

function eventsOf({ added, changed, removed }: Delta<Row>): Row[] {
  return [
    ...removed.map((row) => ({ event: 'removed', id: row.id, row })),
    ...changed.map(({ before, after }) => ({ event: 'changed', id: after.id, row: after, before })),
    ...added.map((row) => ({ event: 'added', id: row.id, row })),
  ];
}
