import type { CustomField, Refusal, TypeModel } from '@netbox-ts/catalog';
import { customKind, endsIn, isAddress, isInCustomFields } from '@netbox-ts/catalog/values';
import { nearestAdvice } from '../../base/nearest.js';
import { show } from '../../base/show.js';
import { farType } from '../relations.js';
import type { Scope } from '../scope.js';
import { follow, namesOf, type Trail } from './follow.js';
import type { Column, Ending, Hop, Part, Path, Step } from './path.js';
import { scaleOf } from './scale.js';

/** What names a related row. */
const REFERENCE = ['id', 'url', 'display', 'name'];

const ENDINGS = new Map<string, Ending>([
  ['$count', { is: 'count' }],
  ['$lower', { is: 'lower' }],
]);

/** The value at the end of a trail. Its `steps` start at the row that the hops lead to. */
type End = Omit<Path, 'name' | 'list'> & { readonly namesAfterList?: number | undefined };

/** Nothing where a custom field must be looked up first. */
type Found<T> = T | Refusal | undefined;

/** Works out where the values of paths lie, without I/O. */
export class Resolver {
  /** Each relation to several types on a path multiplies the ways through it, and most of them meet again. */
  readonly #known = new Map<string, Found<Path>>();

  /** `columns` show a related row as it is nested, where the others need only its id. `groups` need the definitions of their custom fields. */
  constructor(
    private readonly scope: Scope,
    private readonly use: 'columns' | 'values' | 'groups',
  ) {}

  resolve(type: TypeModel, path: string): Found<Path> {
    const key = `${type.label} ${path}`;
    if (!this.#known.has(key)) this.#known.set(key, this.#resolve(type, path));
    return this.#known.get(key);
  }

  #resolve(type: TypeModel, name: string): Found<Path> {
    const [, start, ending] = /^(.+)\.(\$(?!root$|path$)\w*)$/s.exec(name) ?? [];
    if (start && ending) return this.#withEnding(type, start, ending);
    if (/(^|\.)\$path$/.test(name)) {
      const named = this.resolve(type, `${name}.name`);
      const names = named && 'reason' in named ? this.resolve(type, `${name}.display`) : named;
      return names && !('reason' in names) ? { ...names, name } : names;
    }
    const trail = follow(type, name, this.scope);
    if ('reason' in trail) return trail;
    const end = this.#endOf(trail);
    if (!end || 'reason' in end) return end;
    const { namesAfterList, ...path } = end;
    const after = end.hops.find(({ relation }) => relation.toMany)?.namesAfter ?? namesAfterList;
    const across = end.hops.map(({ relation, link }) => ({ key: relation.name, ...(relation.typeField && { link }) }));
    const list = after ? name.split('.').slice(0, -after).join('.') : undefined;
    return { ...path, name, list, steps: [...across, ...end.steps] };
  }

  #withEnding(type: TypeModel, start: string, word: string): Found<Path> {
    const [, length] = /^\$network(\d{1,3})$/.exec(word) ?? [];
    const ending: Ending | undefined =
      Number(length) <= 128 ? { is: 'network', length: Number(length) } : ENDINGS.get(word);
    if (!ending)
      return {
        reason: `${show(word)} is no ending of a path.`,
        fix: 'Use $count, $lower, $root, $path, or a length as in $network24.',
      };
    // Only the ids of a list's rows are read to count them.
    const path = (ending.is === 'count' && this.use === 'columns' ? new Resolver(this.scope, 'values') : this).resolve(
      type,
      start,
    );
    if (!path || 'reason' in path) return path;
    const scale = scaleOf(path);
    const name = `${start}.${word}`;
    if (ending.is === 'count') {
      const isList =
        path.list !== undefined || path.kind === 'list' || path.kind === 'json' || this.#isCustomList(path);
      const reason = `${start} is not a list.`;
      return isList && !path.ending
        ? { ...path, name, ending, kind: 'number', list: undefined, target: undefined }
        : { reason, fix: 'Leave $count out.' };
    }
    const fits = !path.ending && (ending.is === 'lower' ? scale === 'text' || scale === 'any' : scale === 'address');
    const reason = `${start} is not ${ending.is === 'lower' ? 'text' : 'an address'}.`;
    return fits ? { ...path, name, ending, kind: 'text' } : { reason, fix: `Leave ${word} out.` };
  }

  #isCustomList({ owner, steps }: Path): boolean {
    const keys = steps.flatMap((step) => ('key' in step ? step.key : []));
    const isLast = (field: CustomField): boolean => keys.slice(-2).join() === `custom_fields,${field.name}`;
    return (
      this.scope.facts?.customFields.some(
        (each) => isLast(each) && each.objectTypes.includes(owner.label) && customKind(each).isList,
      ) ?? false
    );
  }

  #endOf(trail: Trail): Found<End> {
    const { hops, type, name, rest, relation, link } = trail;
    const word = hops.find(({ quantifier }) => quantifier)?.quantifier;
    if (word) return { reason: `${word} belongs in a filter.`, fix: 'Leave it out.' };
    const last = hops.at(-1);
    // The row's own nested object needs no second read, and no right to view the far type.
    if (last && rest.length === 0 && isNested(last) && (name === 'id' || (name === 'display' && this.#shows(last)))) {
      const { from, relation } = last;
      return this.#inField({ hops: hops.slice(0, -1), type: from, name: relation.name, rest: [name], relation });
    }
    // Without a type's label, a path into the far ends of a cable reads what the server nests of them.
    if (!relation || (!link && relation.toMany && relation.typeField))
      return this.#inEnds(trail) ?? this.#inField({ ...trail, relation: undefined });
    if (!link && rest.length > 0) {
      const fix = (label: string): string => `Write ${[...hops.flatMap(namesOf), name, label, ...rest].join('.')}.`;
      const targets = relation.links.map(({ target }) => target);
      // The link of a nested object tells its type.
      return this.#inAnyOf(trail, [name], targets, rest, fix, { nested: [rest.join('.'), 'url'] });
    }
    const hop = link && { from: type, relation, link, namesAfter: 0 };
    if (!hop || isNested(hop)) return this.#inField(trail);
    const owner = farType(type, relation, hop.link);
    const fields = this.#reference().filter((field) => owner.fields.has(field));
    const kind = relation.toMany ? 'list' : 'object';
    return {
      hops: [...hops, hop],
      owner,
      fields,
      steps: [],
      kind,
      target: owner.label,
      isRelation: !relation.toMany && !relation.typeField,
    };
  }

  #reference(): readonly string[] {
    return this.use === 'columns' ? REFERENCE : ['id'];
  }

  /** Whether the `display` of a related row can be taken from the row that names it. A few fields hold a bare id. */
  #shows({ from, relation }: Hop): boolean {
    return from.model.dialect.hasBrief && from.fields.get(relation.name)?.kind !== 'number';
  }

  #inField({ hops, type, name, rest, relation }: Trail): Found<End> {
    const { scope } = this;
    const own = type.fields.get(name);
    const customFields =
      scope.facts?.customFields
        .filter(({ objectTypes }) => objectTypes.includes(type.label))
        .filter(isInCustomFields) ?? [];
    const custom = customFields.find((field) => `cf_${field.name}` === name);
    // A token may see a custom field's values without its definition, so for a column the rows decide whether it exists.
    const mayBeCustom = this.use !== 'groups' && name.startsWith('cf_') && type.fields.has('custom_fields');
    if (!own && !custom && !mayBeCustom) return scope.defers(type, name, '') ? undefined : unknown(type, name, scope);
    const declared = custom ? customKind(custom) : { kind: own?.kind ?? 'json', isList: own?.kind === 'list' };
    // A relation to several types is an object, though it is declared as JSON.
    const kind = relation?.typeField ? 'object' : declared.kind;
    const hasKeys = ['object', 'list', 'json'].includes(kind);

    // A column that is a whole field keeps the server's shape.
    const order = relation?.toMany && (rest.length > 0 || this.use !== 'columns') && { byId: true };
    const inCustom: Step = { key: name.slice('cf_'.length), ...(!custom && { ifAbsent: 'refuse' }), ...order };
    const steps = own ? [{ key: name, ...order }] : [{ key: 'custom_fields' }, inCustom];
    const nested = relation && (rest.length > 0 ? rest : this.#reference());
    const end = { hops, owner: type, fields: [own ? name : 'custom_fields'], nested };
    if (rest.length === 0) {
      const parts = customFields.map((field): Column => ({ name: field.name, kind: customKind(field).kind }));
      return {
        ...end,
        steps: kind === 'choice' ? [...steps, { part: 'value' }] : steps,
        kind,
        target: own?.target ?? (relation && !relation.typeField ? relation.links[0]?.target : undefined),
        isRelation: relation && !relation.toMany && !relation.typeField,
        parts: name === 'custom_fields' ? parts : undefined,
      };
    }
    const namesAfterList = hasKeys && declared.isList ? rest.length : undefined;
    const parts = relation ? (['id'] as const) : partsOf(type, name, kind);
    const part = parts.find((each) => each === rest.join('.'));
    if (part) {
      const partKind = relation ? 'object' : part === 'day' ? 'date' : 'text';
      return { ...end, steps: [...steps, { part }], kind: partKind, namesAfterList };
    }
    if (!hasKeys) {
      const forms = [name, ...parts.map((each) => `${name}.${each}`)];
      return { reason: `${name} has no such part.`, fix: `Use ${forms.join(' or ')}.` };
    }
    const inside = rest.map((key): Step => ({ key, ifAbsent: kind === 'json' ? 'warn' : 'refuse' }));
    return { ...end, steps: [...steps, ...inside], kind: kind === 'json' ? 'json' : 'object', namesAfterList };
  }

  /** A path into a list of objects of several types, of which it names none. Only what is nested can be read. */
  #inEnds(trail: Trail): Found<End> {
    const { hops, type, name, rest } = trail;
    const ends = type.fields.has(name) ? endsIn(type, name) : undefined;
    const way = ends?.under ? [name, ends.under] : [name];
    const inner = rest.slice(way.length - 1);
    if (!ends || inner.length === 0 || (ends.under && rest[0] !== ends.under)) return undefined;
    const shown = [...hops.flatMap(namesOf), ...way, 'display'].join('.');
    const fix = (): string => `End the path at a field that is nested, such as ${shown}.`;
    return this.#inAnyOf(trail, way, ends.targets, inner, fix, {
      namesAfterList: rest.length,
      nested: [inner.join('.'), 'url'],
    });
  }

  /** A path inside the object at `way`, which is of one of these types. One at least must have it; for the others it is null. */
  #inAnyOf(
    { hops, type, name }: Trail,
    way: readonly string[],
    targets: readonly string[],
    names: readonly string[],
    fixFor: (type: string) => string,
    more: Partial<End>,
  ): End | Refusal {
    const path = names.join('.');
    const keys = (each: readonly string[]): Step[] => each.map((key) => ({ key, ifAbsent: 'refuse' }));
    const end = { hops, owner: type, fields: [name], ...more };
    if (['id', 'url', 'display'].includes(path)) return { ...end, steps: keys([...way, path]), kind: 'text' };
    const tried = targets.map((label) => {
      const far = type.model.type(label) as TypeModel;
      const found = this.resolve(far, path);
      return { far, found, inner: found && !('reason' in found) ? found : undefined };
    });
    const inners = tried.flatMap(({ inner }) => inner ?? []);
    const [first] = inners;
    if (!first) {
      const [head = ''] = names;
      const deeper = tried.find(({ far }) => namesIn(far, this.scope).includes(head))?.found as Refusal | undefined;
      const known = new Set(tried.flatMap(({ far }) => namesIn(far, this.scope)));
      const fix = nearestAdvice(head, known, 'fields', `Its types: ${targets.join(', ')}.`);
      return deeper ?? { reason: `No type that can be there has a field ${show(head)}.`, fix };
    }
    const ways = tried.map(({ far: { endpoint, label }, inner }) => {
      const refusal = {
        reason: `${type.model.dialect.name} nests only a part of each ${label} there.`,
        fix: fixFor(label),
      };
      return [endpoint, inner ? { steps: inner.steps, refusal } : null] as const;
    });
    const steps = [...keys(way), { ways: new Map(ways), otherwise: keys(names) }];
    const { kind, target, parts } = first;
    const isAlike = inners.every((inner) => inner.kind === kind && inner.target === target);
    return { ...end, steps, ...(isAlike ? { kind, target, parts } : { kind: 'object' }) };
  }
}

/** Whether the row itself has the objects that a hop leads to, and only those. */
function isNested({ from, relation: { name, typeField } }: Hop): boolean {
  return !typeField && (name.startsWith('cf_') || from.fields.has(name));
}

function partsOf(type: TypeModel, field: string, kind: string): readonly Part[] {
  if (kind === 'choice') return ['value', 'label'];
  if (kind === 'datetime') return ['day'];
  return isAddress(type, field) ? ['host', 'network'] : [];
}

function namesIn(type: TypeModel, scope: Scope): string[] {
  return [...new Set([...type.fields.keys(), ...scope.relationsOf(type).keys()])];
}

function unknown(type: TypeModel, name: string, scope: Scope): Refusal {
  if (name === '$root' || name === '$path')
    return { reason: `${type.label} does not nest.`, fix: `Put ${name} after a relation to a type that has a parent.` };
  const names = namesIn(type, scope);
  const dotted = name.replace(/_id$/, '.id').replaceAll('__', '.');
  const fix = names.includes(dotted.split('.')[0] ?? '')
    ? `Write ${dotted.slice(0, 100)}.`
    : nearestAdvice(name, names, 'fields', `Its fields and relations: ${names.join(', ')}.`);
  return { reason: `${type.label} has no field ${show(name)}.`, fix };
}
