import type { FilterRule } from '@netbox-ts/catalog';
import type { Ids } from './finding.js';
import { drawn } from './seeded.js';
import type { Subject } from './subject.js';
import { branches } from './trees.js';
import type { Row } from './world.js';

/** What a caller wanted from a wrong key. */
export interface Intent {
  /** The value that went with the wrong key. */
  value: unknown;
  /** Undefined where no filter of the type is meant. */
  meant: Ids | undefined;
  /** What the caller would give to a suggested filter, where that is not `value`. */
  valueFor?(rule: FilterRule): unknown;
}

/** An ordinary wrong key. */
export interface Mistake {
  key: string;
  intent(): Promise<Intent | undefined>;
}

/** The guesses of those who know Django, with the lookup that each stands for. */
const GUESSES = { exact: '', iexact: 'ie', icontains: 'ic', startswith: 'isw', endswith: 'iew', ne: 'n', ge: 'gte' };
const MOST_OBJECTS = 4;

export function mistakesOn(subject: Subject): Mistake[] {
  const { type, rules, bareRules } = subject;
  const some = (pool: FilterRule[], seed: string): FilterRule[] => drawn(pool, 1, `${type.label} ${seed}`);
  const relations = bareRules.filter(({ key, target }) => key.endsWith('_id') && target?.by === 'id');
  const [tags, others] = [true, false].map((isAll) => relations.filter(({ list }) => (list === 'all') === isAll));
  const followed = [...(tags ?? []), ...some(others ?? [], 'relation')];
  const nullable = bareRules.filter(({ key }) => type.fields.get(key)?.nullable);
  const mistakes = [
    ...Object.entries(GUESSES).flatMap(([guess, lookup]) =>
      some(
        rules.filter((rule) => rule.lookup === lookup && !rule.needs),
        guess,
      ).map((rule) => standingFor(subject, `${rule.base}__${guess}`, rule)),
    ),
    ...some(
      bareRules.filter(({ key }) => key.length > 5),
      'typo',
    ).map((rule) => standingFor(subject, rule.key.replace(/^(.)(.)(.)/, '$1$3$2'), rule)),
    ...some(
      bareRules.filter(({ kind }) => kind !== 'boolean'),
      'in',
    ).map((rule) => anyOf(subject, `${rule.key}__in`, rule)),
    ...bareRules
      .filter(({ key, list }) => key === 'tag' && list === 'all')
      .flatMap((rule) => ['in', 'any'].map((guess) => anyOf(subject, `tag__${guess}`, rule))),
    ...['isnull', 'empty'].flatMap((guess) =>
      some(nullable, guess).map((rule) => unset(subject, `${rule.key}__${guess}`, rule)),
    ),
    ...followed.flatMap((rule) => ['id', 'name', 'ic'].map((field) => throughRelation(subject, rule, field))),
    ...relations.flatMap((rule) => throughTwo(subject, rule)),
    ...(/^ipam\.(ipaddress|iprange)$/.test(type.label) ? [['prefix', 'parent']] : [['parent', 'within']]).flatMap(
      ([key = '', right = '']) =>
        bareRules.filter((rule) => rule.key === right).map((r) => standingFor(subject, key, r)),
    ),
    { key: 'favourite_biscuit', intent: async () => ({ value: 'x', meant: undefined }) },
  ];
  return mistakes.filter(({ key }) => !type.filters.has(key));
}

function standingFor(subject: Subject, key: string, rule: FilterRule): Mistake {
  return {
    key,
    async intent() {
      const [witness] = await (await subject.probe(rule)).witnesses(rule);
      return witness && { value: witness.value, meant: witness.ids };
    },
  };
}

function anyOf(subject: Subject, key: string, rule: FilterRule): Mistake {
  return {
    key,
    async intent() {
      const values = (await (await subject.probe(rule)).witnesses(rule, 2)).map(({ value }) => value);
      if (values.length < 2) return undefined;
      const { target } = rule;
      const objects = target && (await subject.world.rows(target.type));
      const named = objects?.filter((row) => values.some((value) => value === row[target?.by ?? '']));
      return { value: values, meant: await subject.union(rule.key, values), valueFor: naming(target?.type, named) };
    },
  };
}

function unset(subject: Subject, key: string, rule: FilterRule): Mistake {
  return {
    key,
    async intent() {
      const meant = await subject.unset(rule.key);
      return meant && { value: true, meant };
    },
  };
}

/** `site__id`, `site__name` and `site__ic`: the rows that point at any object that the condition finds. */
function throughRelation(subject: Subject, rule: FilterRule, field: string): Mistake {
  const label = rule.target?.type ?? '';
  const head = rule.key.replace(/_id$/, '');
  return {
    key: `${head}__${field}`,
    async intent() {
      const [witness] = await (await subject.probe(rule)).witnesses(rule);
      const objects = await subject.world.rows(label);
      const column = field === 'ic' ? (subject.type.filters.get(head)?.target?.by ?? 'name') : field;
      const own = objects.find(({ id }) => id === witness?.value)?.[column];
      if (own === undefined || own === null) return undefined;
      // A single letter finds several objects, which tells "any of them" from "all of them".
      const value = field === 'ic' ? String(own).slice(1, 2).toLowerCase() : own;
      const found = objects.filter((row) =>
        field === 'ic'
          ? String(row[column] ?? '')
              .toLowerCase()
              .includes(String(value))
          : row[field] === value,
      );
      // Of a tree's node, it is not plain whether its descendants are meant.
      const hasBranch = (await branches(subject.world, label)).some((row) => found.includes(row));
      if (!String(value).trim() || found.length > MOST_OBJECTS || hasBranch) return undefined;
      const ids = found.map(({ id }) => id);
      return { value, meant: await subject.union(rule.key, ids), valueFor: naming(label, found) };
    },
  };
}

/** `device__site__id`, where the type has a `site` of its own that may or may not mean the same. */
function throughTwo(subject: Subject, rule: FilterRule): Mistake[] {
  const { world, type } = subject;
  const near = world.model.type(rule.target?.type ?? '');
  const head = rule.key.replace(/_id$/, '');
  if (!near || type.fields.get(head)?.kind !== 'object') return [];
  return [...near.fields].flatMap(([field, { kind, target: far }]) => {
    const hasNamesake = [field, `${head}_${field}`].some((name) => type.filters.has(`${name}_id`));
    if (kind !== 'object' || !far || !hasNamesake) return [];
    const intent = async (): Promise<Intent | undefined> => {
      const idIn = (row: Row, name: string): unknown => (row[name] as Row | null)?.id;
      const [rows, between] = [await subject.rows(), await world.rows(near.label)];
      // A filter on a tree also matches descendants, so only leaves say plainly what is meant.
      const farBranches = await branches(world, far);
      const nearBranches = await branches(world, near.label);
      for (const object of await world.rows(far)) {
        const found = between.filter((row) => idIn(row, field) === object.id);
        const meant = rows.filter((row) => found.some(({ id }) => id === idIn(row, head)));
        if (meant.length === 0 || farBranches.includes(object) || found.some((row) => nearBranches.includes(row)))
          continue;
        const valueFor = (other: FilterRule): unknown =>
          other.base.replace(/_id$/, '') === head ? naming(near.label, found)(other) : naming(far, [object])(other);
        return { value: object.id, meant: new Set(meant.map(({ id }) => id)), valueFor };
      }
      return undefined;
    };
    return { key: `${head}__${field}__id`, intent };
  });
}

/** The objects as a filter on their type wants them named. */
function naming(label: string | undefined, objects: readonly Row[] = []): (rule: FilterRule) => unknown {
  return ({ target }) => (target && target.type === label ? objects.map((row) => row[target.by]) : undefined);
}
