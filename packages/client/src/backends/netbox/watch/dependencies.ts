import { type FilterRule, filterOf, type Link, type Relation, relationsOf, type TypeModel } from '@netbox-ts/catalog';
import {
  isLogged,
  isOwnField,
  isSavedUnlogged,
  namingTypesOf,
  rewritersOf,
  typesShownIn,
} from '@netbox-ts/catalog/unlogged';
import { isComputedCount, type Query, sortField } from '../../../query/query.js';

/* Works out, without I/O, which changes can alter the answer to a query. What is not known to be safe counts as any change. */

/** One relation on the way from the query's own rows to others. */
export interface Hop {
  readonly link: Link;
  readonly direction: Relation['direction'];
}

/** Absent where the query's rows cannot be found from the changed ones, so that all must be read again. */
export type Way = readonly Hop[] | undefined;

export interface Dependency {
  readonly label: string;
  readonly way: Way;
}

/** A relation with more types than this can lead anywhere. */
const MOST_TARGETS = 12;
/** Fields that NetBox works out from the row's own columns. */
const OWN_FIELDS = /^(id|url|display_url|created|family)$/;
/** Filters that are named after no field, and that compare only the row's own columns. */
const OWN_FILTERS =
  /^(ipam\.\w+\.(family|mask_length|within|within_include|contains)|ipam\.ip(address|range)\.parent|dcim\.interface\.kind)$/;
/** The relations whose filters a type offers as its own, as an interface does its device's `site`. */
const OWNERS = ['device', 'virtual_machine', 'site'];

export class Dependencies {
  /** Any logged change can alter the answer. */
  isOpen = false;
  /** So can one that is never logged. */
  isBlind = false;
  readonly all: Dependency[] = [];
  /** The types whose own rows are read, and then those that are only nested in them. */
  readonly read = new Set<TypeModel>();
  readonly nested = new Set<TypeModel>();
  readonly withCustomFields = new Set<TypeModel>();
  /** Types whose rows the API can save without an entry, in a way that matters. */
  readonly savedUnlogged = new Set<TypeModel>();
  /** Types that are never logged, and that the answer's rows nest if they have such an object. */
  readonly unlogged = new Set<TypeModel>();

  constructor(query: Query) {
    this.#query(query, [], true);
  }

  /** `isShown` says that the query's rows are part of the answer, and not just tested or sorted by. */
  #query(query: Query, way: Way, isShown: boolean): void {
    const { type, fields, brief, ordering, include, dotted, sort } = query;
    this.#conditions(query, way);
    // Unlike a nested object, a brief row can have counts.
    if (brief) this.#addAll([...type.fields.keys()].some(isComputedCount) ? undefined : typesShownIn(type));
    else
      for (const name of fields ?? type.fields.keys())
        this.#field(type, name, way, { isShown, idsOnly: query.idsOnly });
    for (const name of ordering.map(sortField)) {
      // The server sorts by a relation as that type's model says.
      this.isOpen ||= type.fields.get(name)?.target !== undefined;
      this.#field(type, name, way);
    }
    for (const { relation, targets } of include)
      for (const { link, query: far } of targets) this.#query(far, this.#cross(type, relation, link, way), isShown);
    for (const part of [dotted, sort]) if (part) this.#query(part.query, way, false);
  }

  #conditions({ type, terms, joins }: Query, way: Way): void {
    this.#rowsOf(type, way);
    for (const { rule } of terms) this.#filter(type, rule, way);
    for (const join of joins) {
      if (join.is === 'where') this.#query(join.query, way, false);
      else if (join.is === 'or') for (const branch of join.branches) this.#conditions(branch, way);
      else if (join.is !== 'related') this.#conditions(join.query, way);
      else {
        const further = this.#cross(type, join.relation, join.link, way);
        // In a tree, a change to one row moves or renames what its descendants match.
        this.#conditions(join.far, filterOf(type.model, join.link)?.finds === 'tree' ? undefined : further);
      }
    }
  }

  #rowsOf(type: TypeModel, way: Way): void {
    this.isBlind ||= !isLogged(type);
    this.read.add(type);
    this.all.push({ label: type.label, way });
  }

  /** The way to the far side of a link. */
  #cross({ model }: TypeModel, { direction }: Pick<Relation, 'direction'>, link: Link, way: Way): Way {
    const holder = model.type(link.holder) as TypeModel;
    if (link.derived || link.custom) {
      this.#addAll([link.holder, link.target, 'extras.customfield']);
      return undefined;
    }
    this.isOpen ||= !isOwnField(holder, link.field);
    this.#addAll(rewritersOf(holder, link.field));
    // A site's ASNs are saved from the ASN's side.
    if (isSavedUnlogged(holder, link.field))
      this.savedUnlogged.add(link.field === 'tags' ? holder : (model.type(link.target) as TypeModel));
    // A list of links can be edited from its other side, and only tags cannot.
    return way && (!link.isList || link.field === 'tags') ? [...way, { link, direction }] : undefined;
  }

  #field(type: TypeModel, name: string, way: Way, { isShown = false, idsOnly = true } = {}): void {
    const relation = relationsOf(type).get(name);
    if (name === 'display') this.#addAll(namingTypesOf(type));
    else if (name === 'custom_fields') this.#customFields(type);
    else if (name === 'primary_ip')
      for (const each of ['primary_ip4', 'primary_ip6']) this.#field(type, each, way, { isShown, idsOnly });
    else if (relation?.direction === 'forward' && relation.links.length <= MOST_TARGETS) {
      for (const link of relation.links) {
        const far = type.model.type(link.target) as TypeModel;
        const further = this.#cross(type, relation, link, way);
        this.all.push({ label: far.label, way: further });
        if (isLogged(far)) (further ? this.nested : this.read).add(far);
        else if (isShown) this.unlogged.add(far);
        else this.isBlind = true;
        if (!idsOnly) this.#addAll(typesShownIn(far));
      }
    } else if (!OWN_FIELDS.test(name))
      this.#addAll(isOwnField(type, name) && !relation ? rewritersOf(type, name) : undefined);
  }

  #customFields(type: TypeModel): void {
    this.withCustomFields.add(type);
    this.#addAll(['extras.customfield', 'extras.customfieldchoiceset']);
  }

  #filter(type: TypeModel, { base, definition, target, remedies }: FilterRule, way: Way): void {
    const name = base === 'tag' || base === 'tag_id' ? 'tags' : type.fields.has(base) ? base : base.replace(/_id$/, '');
    const relations = relationsOf(type);
    const [link, other] = relations.get(name)?.direction === 'forward' ? (relations.get(name)?.links ?? []) : [];
    if (target && !isLogged(type.model.type(target.type) ?? type)) this.isBlind = true;
    // Such a filter goes by a copy of other rows' values, and its remedy by those rows.
    else if (remedies?.some(({ suspects }) => suspects)) this.isOpen = true;
    else if (definition) this.#customFields(type);
    else if (OWN_FILTERS.test(`${type.label}.${base}`)) return;
    else if (base === 'has_primary_ip') this.#field(type, 'primary_ip', way);
    else if (link && !other) {
      const finds = filterOf(type.model, link)?.finds;
      this.isOpen ||= finds !== 'exact' && finds !== 'tree';
      this.#field(type, name, way);
      if (finds === 'tree') this.#addAll([link.target]);
    } else if (type.fields.has(base)) this.#field(type, base, way);
    else this.#ownersFilter(type, base, way);
  }

  #ownersFilter(type: TypeModel, base: string, way: Way): void {
    const name = OWNERS.find((each) => type.fields.get(each)?.nullable === false);
    const relation = relationsOf(type).get(name ?? '');
    const [link] = relation?.links ?? [];
    const owner = type.model.type(link?.target ?? '');
    const own = type.filters.get(base)?.target?.type;
    const rule = [base, base.replace(`${name}_`, '')].map((key) => owner?.filters.get(key)).find(Boolean);
    if (
      !relation ||
      !link ||
      !owner ||
      !own ||
      rule?.target?.type !== own ||
      /^(virtual_chassis_|vlan|contact)/.test(base)
    ) {
      this.isOpen = true;
      return;
    }
    // The token need not be allowed to view the owner, so its changes are not followed row by row.
    this.#cross(type, relation, link, way);
    this.#addAll([owner.label]);
    this.#filter(owner, rule, undefined);
  }

  /** Any change to these types has all rows read again. Without a list, any change at all has. */
  #addAll(labels: readonly string[] | undefined): void {
    this.isOpen ||= !labels;
    for (const label of labels ?? []) this.all.push({ label, way: undefined });
  }
}
