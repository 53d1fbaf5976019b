import { filterOf } from '@netbox-ts/catalog';
import type { Path } from '../query/paths/path.js';
import { bare, both, changed, type Query, type Term } from '../query/query.js';
import type { Test } from '../query/where/test.js';
import type { Ground } from './abilities.js';
import { typesToWatch } from './moments.js';
import { mustReadById, planParts } from './parts.js';
import { planOf, type Step } from './select.js';
import { judgedPart } from './where.js';

const MOST_VALUES_SHOWN = 5;

/** What only the back end can say of a read. */
export interface Teller {
  ground(query: Query): Ground;
  /** How the parts of a query reach the server, as the end of a sentence. */
  route(parts: readonly Query[]): string;
}

/** The steps of a whole read, in words and in their order. It unfolds the same plan that the engine runs. */
export function explainQuery(query: Query, teller: Teller): string[] {
  const steps: string[] = [];
  const say = (sentence: string): string => `step ${steps.push(sentence)}`;

  /** `given` are the conditions that earlier steps will have supplied. It returns the step that gives the rows. */
  function select(current: Query, what: string, given: readonly string[] = [], isGuarded = false): string {
    const { label } = current.type;
    const judged = current.fields && judgedPart(current);
    if (judged) {
      const needed = [...new Set(judged.wheres.flatMap(({ query: reading }) => reading.fields ?? []))];
      const read = changed(judged.rest, { fields: [...new Set([...(current.fields ?? []), ...needed])] });
      const rows = select(read, shapeOf(changed(read, { omits: undefined })), given, isGuarded);
      for (const { query: reading } of judged.wheres) includes(reading, rows);
      return say(
        `Keep the rows of ${rows} where ${judged.wheres.flatMap(({ tests }) => tests.map(testText)).join(' and ')}.`,
      );
    }
    const ground = teller.ground(current);
    const plan = planOf(current, ground.room);
    if (plan.judgesEarly && ground.takesWrites && !isGuarded) {
      const marked = say(`Note which rows of ${label} exist, since later ones will not have been judged.`);
      return select(current, what, [...given, `the row existed at ${marked}`], true);
    }
    if (plan.is === 'read') {
      const [plain = current] = plan.matches.queries;
      const { parts } = planParts(plan.matches, ground);
      if (parts.length === 0) return say(`Read nothing of ${label}, since an empty list matches no row.`);
      const split = parts.length > 1 ? `, in ${parts.length} parts that each fit a URL` : '';
      return say(`Read ${what} of ${label}${where(plain, given)}${split}${teller.route(parts)}.`);
    }
    if (plan.is === 'union') {
      const each = plan.branches.map((branch) => select(both(plan.base, branch), what, given));
      return say(`Take each row of ${each.join(', ')} once.`);
    }
    const found = plan.steps.map((step) => {
      const condition = stepOf(step, plan.near, given);
      return plan.is === 'keep' ? condition : condition.replace(' is among ', ' is not among ');
    });
    return select(plan.rest, what, [...given, ...found], isGuarded);
  }

  /** Says a step, and returns the condition that it supplies. */
  function stepOf(step: Step, near: Query, given: readonly string[]): string {
    if (step.by === 'ids') return `id is among ${select(step.query, 'the ids', given)}`;
    const { relation, link, far } = step.join;
    if (step.by === 'holders') return `id is among ${select(bare(far), `the ${link.custom ?? link.field}`)}`;
    if (step.by === 'filter') return `${filterOf(near.type.model, link)?.key} is among ${select(bare(far), 'the ids')}`;
    const test = step.by === 'anyLink' ? 'is set' : `is among ${select(bare(far), 'the ids')}`;
    const read = `Read the ${relation.name} of ${near.type.label}${where(near, given)}`;
    return `id is among ${say(`${read}, and keep the rows where it ${test}.`)}`;
  }

  function includes({ include }: Query, above: string): void {
    for (const { relation, targets } of include) {
      if (targets.length > MOST_VALUES_SHOWN)
        say(`Read the row that each ${relation.name} of ${above} names, by type.`);
      for (const { link, query: far } of targets.length > MOST_VALUES_SHOWN ? [] : targets) {
        const tie =
          relation.direction === 'forward'
            ? `id is the ${relation.name} of a row of ${above}`
            : `${link.custom ?? link.field} is a row of ${above}`;
        includes(far, select(far, shapeOf(far), [tie]));
      }
    }
  }

  const watched = teller.ground(query).takesWrites ? typesToWatch(bare(query)).map(({ label }) => label) : [];
  if (watched.length > 0)
    say(`Watch ${watched.join(' and ')}, and start again if a row is added or deleted meanwhile.`);
  const rows = mustReadById(query)
    ? say(
        `Read ${shapeOf(query)} of the rows of ${select(bare(query), 'the ids')} by id, which keeps their counts right.`,
      )
    : select(query, shapeOf(query));
  if (query.ordering.length > 0)
    say(`Give the rows of ${rows} as the server sorts them by ${query.ordering.join(', ')}.`);
  if (query.sort) {
    includes(query.sort.query, rows);
    say(
      `Sort the rows of ${rows} by ${query.sort.keys.map(({ path, direction }) => (direction < 0 ? '-' : '') + path.name).join(', ')}.`,
    );
  }
  includes(query, rows);
  if (query.dotted) {
    includes(query.dotted.query, rows);
    say(`Add ${namesOf(query.dotted.paths)} to each row of ${rows}.`);
  }
  if (query.columns) say(`Give ${namesOf(query.columns)} of each row of ${rows}.`);
  if (query.groups) {
    const { by, counts, units: _, ...figures } = query.groups;
    for (const each of counts)
      say(`Count the rows of ${select(bare(both(query, each.query)), 'the ids')} as ${each.name}.`);
    const taken = Object.entries(figures).filter(([, paths]) => paths.length > 0);
    const more = taken.map(([figure, paths]) => `, and take the ${figure} of ${namesOf(paths)}`).join('');
    say(`Count the rows of ${rows}${by.length > 0 ? ` by ${namesOf(by)}` : ''}${more}.`);
  }
  return steps;
}

function namesOf(paths: readonly Path[]): string {
  return paths.map(({ name }) => name).join(', ');
}

function shapeOf({ fields, omits, brief }: Query): string {
  return fields && !omits ? fields.join(', ') : `${brief ? 'brief' : 'whole'} rows`;
}

function where({ terms }: Query, given: readonly string[]): string {
  const conditions = [...terms.map(termText), ...given];
  return conditions.length > 0 ? ` where ${conditions.join(' and ')}` : '';
}

function testText({ path, operator, isNegated, against }: Test): string {
  if ('steps' in against)
    return `${path.name} ${isNegated ? 'not' : operator === 'in' ? 'equals' : operator} ${against.name}`;
  const values = against.length > MOST_VALUES_SHOWN ? `(${against.length} values)` : against.map(String).join(',');
  const name =
    operator !== 'in' ? operator : against.length === 1 ? (isNegated ? 'not' : 'equals') : isNegated ? 'notIn' : 'in';
  return `${path.name} ${name} ${values}`;
}

function termText({ rule, values }: Term): string {
  return `${rule.key}=${values.length > MOST_VALUES_SHOWN ? `(${values.length} values)` : values.join(',')}`;
}
