import type { Row } from '@netbox-ts/client/base/records';

/** A group as one flat row: its paths, `count`, and a key such as `sum.vcpus` for each figure. */
export function flatGroup({ key, count, ...figures }: { key: Row; count: number }): Row {
  const pairs = Object.entries(figures as Record<string, Row>).flatMap(([figure, values]) =>
    Object.entries(values).map(([name, value]) => [`${figure}.${name}`, value]),
  );
  return { ...key, count, ...Object.fromEntries(pairs) };
}

/** The client's `ordering` for groups. A figure may be spelt as the front end's option is. */
export function groupOrdering(terms: readonly string[] | undefined): string[] | undefined {
  return terms?.length ? terms.map((term) => term.replace(/^(-?)count[_-]distinct\./, '$1countDistinct.')) : undefined;
}
