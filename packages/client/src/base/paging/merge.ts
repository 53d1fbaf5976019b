import { idOf, type Row } from '../records.js';

/** Merges lists that each come in the order of ids into one, with each row once. It holds one page of each list. */
export async function* mergeById(
  lists: readonly AsyncGenerator<Row[]>[],
  compare: (a: Row, b: Row) => number,
): AsyncGenerator<Row[]> {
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
      const [reached] = open.map(({ rows }) => rows.at(-1) as Row).sort(compare) as [Row];
      const ready = new Map<unknown, Row>();
      for (const each of open) {
        for (const row of each.rows) if (compare(row, reached) <= 0) ready.set(idOf(row), row);
        each.rows = each.rows.filter((row) => compare(row, reached) > 0);
      }
      if (ready.size > 0) yield [...ready.values()].sort(compare);
    }
  } finally {
    // A list that is waiting for a page ends once that has come, and nobody needs to wait for it.
    for (const list of lists) list.return(undefined).catch(() => {});
  }
}
