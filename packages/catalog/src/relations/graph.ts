import type { Catalog, CatalogType, CustomField } from '../catalog.js';
import type { TypeModel } from '../model.js';
import type { Link, Relation } from '../relations.js';
import { customRelations, forwardRelations } from './links.js';
import { BACKWARD_WHERE_FILTER, GENERIC_TARGETS, MIRRORS } from './table.js';

/** A link as its target sees it, with the name that its holder gives it. */
interface Incoming {
  readonly link: Link;
  readonly via: string;
}

interface Graph {
  readonly forward: ReadonlyMap<string, readonly Relation[]>;
  readonly incoming: ReadonlyMap<string, readonly Incoming[]>;
  readonly byType: Map<string, ReadonlyMap<string, Relation>>;
}

const graphs = new WeakMap<Catalog, Graph>();

/** A type's relations by name. The graph is worked out on first use, so catalogs of every age have one. */
export function relationsOf(
  { model: { catalog }, label }: TypeModel,
  customFields: readonly CustomField[] = [],
): ReadonlyMap<string, Relation> {
  const graph = graphs.get(catalog) ?? graphOf(catalog);
  graphs.set(catalog, graph);
  const builtIn = graph.byType.get(label) ?? namedRelations(catalog, label, graph);
  graph.byType.set(label, builtIn);
  const custom = customFields.flatMap((field) => customRelations(catalog, field));
  if (custom.length === 0) return builtIn;
  const own = custom.flatMap((relation) => {
    const link = relation.links[0] as Link;
    return [
      ...(link.holder === label ? [relation] : []),
      ...(link.target === label ? [backward(`${pluralOf(catalog, link.holder)}_by_${relation.name}`, link)] : []),
    ];
  });
  return new Map([...builtIn, ...own.map((relation) => [relation.name, relation] as const)]);
}

function graphOf(catalog: Catalog): Graph {
  const forward = new Map(Object.keys(catalog.types).map((label) => [label, forwardRelations(catalog, label)]));
  const incoming = new Map<string, Incoming[]>(Object.keys(catalog.types).map((label) => [label, []]));
  for (const [holder, relations] of forward) {
    for (const { name, links } of relations) {
      const place = `${holder}.${name}`;
      for (const link of links)
        if (leadsBack(catalog, place, link)) incoming.get(link.target)?.push({ link, via: name });
    }
  }
  return { forward, incoming, byType: new Map() };
}

function leadsBack({ types }: Catalog, place: string, { typeField, target }: Link): boolean {
  if (!typeField) return !MIRRORS.test(place);
  return place in GENERIC_TARGETS || (BACKWARD_WHERE_FILTER[place] ?? '') in (types[target] as CatalogType).filters;
}

/**
 * A backward relation is named after the end of its holder's endpoint: `devices`. Where holders share that, each has
 * its app in front: `dcim_interfaces`. Where one holder has several links, or a field has the name, it is followed by
 * the link: `interfaces_by_lag`. The link that is named after this type keeps the short name.
 */
function namedRelations(catalog: Catalog, label: string, { forward, incoming }: Graph): Map<string, Relation> {
  const relations = new Map(forward.get(label)?.map((relation) => [relation.name, relation]));
  const { fields } = catalog.types[label] as CatalogType;
  const all = incoming.get(label) ?? [];
  for (const { link, via } of all) {
    const plural = pluralOf(catalog, link.holder);
    const namesakes = all.filter((other) => pluralOf(catalog, other.link.holder) === plural);
    const isShared = namesakes.some((other) => other.link.holder !== link.holder);
    const stem = isShared ? `${link.holder.split('.')[0]}_${plural}` : plural;
    const isOnly = namesakes.every((other) => other.link.holder !== link.holder || other.via === via);
    const isMain = isOnly || label.endsWith(`.${via.replaceAll('_', '')}`);
    // A field such as an interface's `mac_addresses` is this very relation, which is cheaper to follow from the holder.
    const isMirror = relations.get(stem)?.toMany && MIRRORS.test(`${label}.${stem}`);
    const name = isMain && (isMirror || !(stem in fields)) ? stem : `${stem}_by_${via}`;
    relations.set(name, backward(name, link));
  }
  return relations;
}

function backward(name: string, link: Link): Relation {
  return { name, direction: 'backward', toMany: true, links: [link] };
}

function pluralOf({ types }: Catalog, label: string): string {
  return (types[label]?.endpoint.split('/').at(-1) ?? '').replaceAll('-', '_');
}

/** The type at the other end of one of a relation's links. */
export function farLabel({ direction }: Relation, { holder, target }: Link): string {
  return direction === 'forward' ? target : holder;
}
