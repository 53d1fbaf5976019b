import type { Row } from '@netbox-ts/client/base/records';
import type { Column } from 'netbox-ts/live';

/** A group as one flat row: its paths, `count`, and a key such as `sum.vcpus` for each figure. */
export function flatGroup({ key, count, ...figures }: { key: Row; count: number }): Row {
  const pairs = Object.entries(figures as Record<string, Row>).flatMap(([figure, values]) =>
    Object.entries(values).map(([name, value]) => [`${figure}.${name}`, value]),
  );
  return { ...key, count, ...Object.fromEntries(pairs) };
}

/**
 * The client's `ordering` for groups. A figure may be spelt as the front end's option is, and a related row as the name
 * that is shown beside its id.
 */
export function groupOrdering(terms: readonly string[] | undefined, by: readonly string[] = []): string[] | undefined {
  const ownName = (name: string): string => {
    const key = name.replace(/\.(name|display)$/, '');
    return by.includes(key) && !by.includes(name) ? key : name.replace(/^count[_-]distinct\./, 'countDistinct.');
  };
  return terms?.length ? terms.map((term) => term.replace(/[^-].*/s, ownName)) : undefined;
}

/** Whether a path of `by` gives the ids of related rows: one, or each of a list. */
export function givesIds({ isRelation, target, kind }: Column): boolean {
  return isRelation === true || (target !== undefined && kind === 'list');
}

/** The figures of `utilization`. A caller may name them among its fields, and a range's own `size` gives way to the figure. */
export const USAGE: readonly string[] = ['used', 'size', 'free', 'percent'];
