import { refuse } from '@netbox-ts/shared/refuse';
import type { Row } from './format.js';

/** The names that a caller gives to columns, as in `--fields Region=site.region.name`. */
export class Headings {
  readonly #byColumn = new Map<string, string>();

  /** The paths of a flag, without their headings. A path's column is named `prefix` and the path. */
  take(words: readonly string[] | undefined, prefix = ''): string[] | undefined {
    const pairs = words?.map((word) => {
      const [, heading, path = word] = /^(.*?)\s*=\s*(.*)$/s.exec(word) ?? [];
      if (heading === '' || path === '') refuse(word, 'A name is missing.', 'Write Heading=path.');
      if (heading && /^\w+(\.[\w$]+)+$/.test(heading) && !path.includes('.'))
        refuse(word, 'The heading comes first.', `Write ${path}=${heading}.`);
      return { heading, path };
    });
    for (const { heading, path } of pairs ?? []) {
      if (pairs?.some((other) => other.path === path && other.heading !== heading))
        refuse(path, 'It has two headings.', 'Name it once.');
      if (heading) this.#byColumn.set(prefix + path, heading);
    }
    return pairs?.map(({ path }) => path);
  }

  of(column: string): string {
    return this.#byColumn.get(column) ?? column;
  }

  /** The terms of a sort, with the columns that their headings stand for. */
  inOrdering(terms: readonly string[] | undefined): string[] | undefined {
    const columns = new Map([...this.#byColumn].map(([column, heading]) => [heading, column]));
    return terms?.flatMap((term) => term.replace(/[^-].*/s, (name) => columns.get(name) ?? name).match(/\S+/g) ?? []);
  }

  /** In JSON, one of two columns with the same heading would be lost. */
  check(columns: readonly string[]): void {
    const twice = columns.map((column) => this.of(column)).find((heading, at, all) => all.indexOf(heading) < at);
    if (twice !== undefined) refuse(twice, 'Two columns have this heading.', 'Give each its own.');
  }

  rename(row: Row): Row {
    if (this.#byColumn.size === 0) return row;
    return Object.fromEntries(Object.entries(row).map(([column, value]) => [this.of(column), value]));
  }
}
