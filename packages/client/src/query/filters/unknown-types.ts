import { nearestAdvice } from '../../base/nearest.js';
import type { Issue } from '../../base/netbox-error.js';
import { MOST_ISSUES } from '../../base/options.js';
import { show } from '../../base/show.js';
import { everyQuery, type Query } from '../query.js';
import { knowsLabel } from './values/content-types.js';

type Named = readonly { key: string; label: string }[];

/** The object types that terms name, where the filter needs the server's id or the catalog does not know the type. */
export function typesToLookUp(query: Query): Named {
  return [...everyQuery(query)].flatMap(({ type, terms }) =>
    terms.flatMap(({ rule: { key, kind }, values }) =>
      values
        .filter((value) =>
          kind === 'contentTypeId' ? value.includes('.') : kind === 'contentType' && !knowsLabel(type.model, value),
        )
        .map((label) => ({ key, label })),
    ),
  );
}

export function unknownTypeIssues(named: Named, known: ReadonlyMap<string, unknown>): Issue[] {
  return named
    .filter(({ label }) => !known.has(label))
    .slice(0, MOST_ISSUES)
    .map(({ key, label }) => ({
      key,
      reason: `${show(label)} is not an object type of this server.`,
      fix: nearestAdvice(label, known.keys(), '', 'Check that its plugin is installed.'),
    }));
}
