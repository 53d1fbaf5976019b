import { advice, orRaise } from '@netbox-ts/catalog';
import { type DocumentNode, type FragmentDefinitionNode, Kind, type SelectionSetNode, visit } from 'graphql';
import type { Issue } from '../../../../base/netbox-error.js';
import type { Grammar } from '../grammar.js';
import type { Limits } from '../limits.js';
import type { Operation } from './operation.js';

interface Size {
  readonly fields: number;
  readonly depth: number;
}

const NOTHING: Size = { fields: 0, depth: 0 };

/** The limits that a document breaks. It takes time in proportion to the text, whatever the fragments expand to. */
export function costIssues(operation: Operation, limits: Limits, { aliasLimit }: Grammar): Issue[] {
  const { fields, depth } = sizeOf(operation);
  const aliases = aliasesIn(operation.whole);
  const over = (key: keyof Limits, cost: number, what: string, fix: string, limit = 'the limit'): Issue[] =>
    cost > Number(limits[key])
      ? [{ key, reason: `${what}, and the limit is ${limits[key]}.`, fix: advice`${fix}${orRaise(key, limit)}.` }]
      : [];
  return [
    ...over('maxDepth', depth, `The query is ${depth} levels deep`, 'Select fewer levels'),
    ...over('maxFields', fields, `The query selects ${fields} fields`, 'Select fewer'),
    ...over('maxAliases', aliases, `The document has ${aliases} aliases`, 'Split it', aliasLimit),
  ];
}

function sizeOf({ node, fragments }: Operation): Size {
  const known = new Map<FragmentDefinitionNode, Size>();

  function ofFragment(fragment: FragmentDefinitionNode | undefined): Size {
    if (!fragment) return NOTHING;
    if (!known.has(fragment)) {
      // Ends a cycle, which validation then reports.
      known.set(fragment, NOTHING);
      known.set(fragment, ofSelections(fragment.selectionSet));
    }
    return known.get(fragment) as Size;
  }

  function ofSelections(set: SelectionSetNode | undefined): Size {
    let [fields, depth] = [0, 0];
    for (const each of set?.selections ?? []) {
      const own = each.kind === Kind.FIELD ? 1 : 0;
      const below =
        each.kind === Kind.FRAGMENT_SPREAD
          ? ofFragment(fragments.get(each.name.value))
          : ofSelections(each.selectionSet);
      fields += own + below.fields;
      depth = Math.max(depth, own + below.depth);
    }
    return { fields, depth };
  }

  return ofSelections(node.selectionSet);
}

/** The text is counted, as NetBox does: a named fragment once, however often it is spread, and skipped fields too. */
function aliasesIn(document: DocumentNode): number {
  let count = 0;
  visit(document, { Field: ({ alias }) => void (alias && count++) });
  return count;
}
