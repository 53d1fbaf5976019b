import type { Catalog, CatalogType, CustomField } from '../catalog.js';
import type { Model, TypeModel } from '../model.js';
import type { Link, LinkFilter, Relation } from '../relations.js';
import { containment } from './containment.js';
import { farEnds } from './far-ends.js';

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
  { model, label }: TypeModel,
  customFields: readonly CustomField[] = [],
): ReadonlyMap<string, Relation> {
  const { catalog, dialect } = model;
  const graph = graphs.get(catalog) ?? graphOf(model);
  graphs.set(catalog, graph);
  const builtIn = graph.byType.get(label) ?? namedRelations(model, label, graph);
  graph.byType.set(label, builtIn);
  const custom = customFields.flatMap((field) => dialect.customRelations(catalog, field));
  if (custom.length === 0) return builtIn;
  const own = custom.flatMap((relation) => {
    const link = relation.links[0] as Link;
    return [
      ...(link.holder === label ? [relation] : []),
      ...(link.target === label && dialect.leadsBack(catalog, relation.name, link)
        ? [backward(`${pluralOf(catalog, link.holder)}_by_${relation.name}`, link)]
        : []),
    ];
  });
  return new Map([...builtIn, ...own.map((relation) => [relation.name, relation] as const)]);
}

function graphOf({ catalog, dialect }: Model): Graph {
  const forward = new Map(Object.keys(catalog.types).map((label) => [label, dialect.forwardRelations(catalog, label)]));
  const incoming = new Map<string, Incoming[]>(Object.keys(catalog.types).map((label) => [label, []]));
  for (const { name, links } of [...forward.values()].flat()) {
    for (const link of links)
      if (dialect.leadsBack(catalog, name, link)) incoming.get(link.target)?.push({ link, via: name });
  }
  return { forward, incoming, byType: new Map() };
}

/**
 * Unless the product has a name for it, a backward relation is named after the end of its holder's endpoint: `devices`. Where holders share that, each has
 * its app in front: `dcim_interfaces`. Where one holder has several links, or a field has the name, it is followed by
 * the link: `interfaces_by_lag`. The link that is named after this type keeps the short name.
 */
function namedRelations(
  { catalog, dialect }: Model,
  label: string,
  { forward, incoming }: Graph,
): Map<string, Relation> {
  const relations = new Map(forward.get(label)?.map((relation) => [relation.name, relation]));
  const { fields } = catalog.types[label] as CatalogType;
  const all = incoming.get(label) ?? [];
  const ownName = ({ link, via }: Incoming): string | undefined => catalog.types[link.holder]?.fields[via]?.reverse;
  for (const { link, via } of all) {
    const plural = pluralOf(catalog, link.holder);
    const namesakes = all.filter((other) => pluralOf(catalog, other.link.holder) === plural);
    const isShared = namesakes.some((other) => other.link.holder !== link.holder);
    const stem = isShared ? `${link.holder.split('.')[0]}_${plural}` : plural;
    const isOnly = namesakes.every((other) => other.link.holder !== link.holder || other.via === via);
    const isMain = isOnly || label.endsWith(`.${via.replaceAll('_', '')}`);
    // A field such as an interface's `mac_addresses` is this very relation, which is cheaper to follow from the holder.
    const isMirror = relations.get(stem)?.toMany && dialect.isMirror(label, stem);
    const isTaken = (stem in fields && !isMirror) || all.some((other) => ownName(other) === stem);
    const name = ownName({ link, via }) ?? (isMain && !isTaken ? stem : `${stem}_by_${via}`);
    relations.set(name, backward(name, link));
  }
  for (const relation of [...containment(catalog, label), ...farEnds(catalog, label)])
    relations.set(relation.name, relation);
  return relations;
}

function backward(name: string, link: Link): Relation {
  return { name, direction: 'backward', toMany: true, links: [link] };
}

function pluralOf({ types }: Catalog, label: string): string {
  return (types[label]?.endpoint.split('/').at(-1) ?? '').replaceAll('-', '_');
}

/** The holder's filter for a link, if the server has one that can be used. */
export function filterOf(model: Model, link: Link): LinkFilter | undefined {
  const filter = link.derived || link.isFarEnd ? undefined : model.dialect.filterOf(model, link);
  const remedies = filter && model.type(link.holder)?.filters.get(filter.key)?.remedies;
  // A filter that is always replaced cannot be sent.
  return remedies?.some(({ suspects, values }) => !suspects && !values) ? undefined : filter;
}

/** The type at the other end of one of a relation's links. */
export function farLabel({ direction }: Relation, { holder, target }: Link): string {
  return direction === 'forward' ? target : holder;
}
