import { idOf, type Row } from '../records.js';

/** Merges lists that each come in the order of ids into one, with each row once. It holds one page of each list. */
export async function* mergeById(lists: readonly AsyncGenerator<Row[]>[], direction: 1 | -1): AsyncGenerator<Row[]> {
  const keyOf = (row: Row | undefined): number => direction * idOf(row as Row);
  let open = lists.map((list) => ({ list, rows: [] as Row[], isDone: false }));
  try {
    while (open.length > 0) {
      await Promise.all(
        open.map(async (each) => {
          while (each.rows.length === 0 && !each.isDone) {
            const { done, value } = await each.list.next();
            if (done) each.isDone = true;
            else each.rows = value;
          }
        }),
      );
      open = open.filter(({ isDone }) => !isDone);
      // Every list has got at least this far, so no earlier row is still to come.
      const reached = Math.min(...open.map(({ rows }) => keyOf(rows.at(-1))));
      const ready = new Map<number, Row>();
      for (const each of open) {
        for (const row of each.rows) if (keyOf(row) <= reached) ready.set(keyOf(row), row);
        each.rows = each.rows.filter((row) => keyOf(row) > reached);
      }
      if (ready.size > 0) yield [...ready.values()].sort((a, b) => keyOf(a) - keyOf(b));
    }
  } finally {
    // A list that is waiting for a page ends once that has come, and nobody needs to wait for it.
    for (const list of lists) list.return(undefined).catch(() => {});
  }
}
