import { type DocumentNode, getOperationAST, Kind, parse, type SelectionSetNode } from 'graphql';
import { verbatim } from '../output/cells.js';
import type { Row } from '../output/format.js';

type Path = readonly string[];

/**
 * The rows of a query's one root field, with one key such as `site.name` for each leaf that it selects. The keys come
 * from the document, since a row whose site is null does not show what lies below it.
 */
export async function* leafRows(
  rows: AsyncIterable<Row> | Iterable<Row>,
  text: string,
  operationName: string | undefined,
): AsyncGenerator<Row> {
  let paths: Path[] | undefined;
  for await (const row of rows) {
    // Only the first row shows that the client has found the document valid, and its fragments finite.
    if (!paths) {
      const document = parse(text);
      paths = leaves(getOperationAST(document, operationName)?.selectionSet, document).map((path) => path.slice(1));
    }
    yield Object.fromEntries(paths.map((path) => [path.join('.'), valueAt(row, path)]));
  }
}

function leaves(set: SelectionSetNode | undefined, document: DocumentNode): Path[] {
  return (set?.selections ?? []).flatMap((node) => {
    if (node.kind === Kind.INLINE_FRAGMENT) return leaves(node.selectionSet, document);
    if (node.kind === Kind.FRAGMENT_SPREAD) {
      const fragments = document.definitions.filter((each) => each.kind === Kind.FRAGMENT_DEFINITION);
      return leaves(fragments.find(({ name }) => name.value === node.name.value)?.selectionSet, document);
    }
    const key = (node.alias ?? node.name).value;
    return node.selectionSet ? leaves(node.selectionSet, document).map((path) => [key, ...path]) : [[key]];
  });
}

function valueAt(value: unknown, path: Path): unknown {
  const [key, ...rest] = path;
  if (value === null || value === undefined) return null;
  // A leaf that is more than a plain value or a list of them can only be JSON.
  if (key === undefined) return [value].flat().some((item) => typeof item === 'object') ? verbatim(value) : value;
  return Array.isArray(value) ? value.map((item) => valueAt(item, path)) : valueAt((value as Row)[key], rest);
}
