import { type FragmentDefinitionNode, Kind, type SelectionNode, type SelectionSetNode } from 'graphql';
import type { Issue } from '../../../../base/netbox-error.js';
import type { Operation } from './operation.js';

/** Enough for one field to be selected 170 times at one place. */
const MOST_COMPARISONS = 30_000;
/** Printing this much of an argument takes about as long as one comparison. */
const BYTES_PER_COMPARISON = 2;

/**
 * Validation, here and on the server, compares every two selections of one key, and every two fragments at one place. It
 * prints their arguments to do so, and starts again in each enclosing fragment. This counts that work beforehand.
 */
export function repetitionIssues({ node, fragments }: Operation): Issue[] {
  const seen = new Map<string, { count: number; weight: number }>();
  const open = new Set<FragmentDefinitionNode>();
  let work = 0;

  function walk(set: SelectionSetNode | undefined, path: string, enclosing: number): void {
    for (const each of set?.selections ?? []) {
      const place = `${path}.${each.kind === Kind.FIELD ? (each.alias ?? each.name).value : '...'}`;
      const earlier = seen.get(place) ?? { count: 0, weight: 0 };
      const weight = weightOf(each);
      seen.set(place, { count: earlier.count + 1, weight: earlier.weight + weight });
      // An inline fragment is not compared itself; its fields are.
      work += each.kind === Kind.INLINE_FRAGMENT ? enclosing : (earlier.count * weight + earlier.weight) * enclosing;
      if (work > MOST_COMPARISONS) return;
      if (each.kind === Kind.FIELD) walk(each.selectionSet, place, enclosing);
      else if (each.kind === Kind.INLINE_FRAGMENT) walk(each.selectionSet, path, enclosing + 1);
      else spread(fragments.get(each.name.value), path, enclosing);
    }
  }

  function spread(fragment: FragmentDefinitionNode | undefined, path: string, enclosing: number): void {
    // Validation reports an unknown fragment, and a cycle.
    if (!fragment || open.has(fragment)) return;
    open.add(fragment);
    walk(fragment.selectionSet, path, enclosing);
    open.delete(fragment);
  }

  walk(node.selectionSet, '', 1);
  const reason = 'The query repeats the same fields or fragments too often to be checked.';
  return work > MOST_COMPARISONS ? [{ key: 'document', reason, fix: 'Select each field once at each place.' }] : [];
}

function weightOf(node: SelectionNode): number {
  const given = node.kind === Kind.FIELD ? node.arguments : undefined;
  return 1 + ((given?.at(-1)?.loc?.end ?? 0) - (given?.[0]?.loc?.start ?? 0)) / BYTES_PER_COMPARISON;
}
