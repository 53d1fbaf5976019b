import { advice, type Condition, type FilterRemedy, idiom, positiveKey, type TypeModel } from '@netbox-ts/catalog';
import { NetBoxError } from '../../base/netbox-error.js';
import { refuse } from '../../base/options.js';
import { type Id, idOf } from '../../base/records.js';
import type { Executor } from '../../engine/backend.js';
import { withNeededFields } from '../../engine/needs.js';
import { select } from '../../engine/select.js';
import { withReach } from '../../plan/meaning.js';
import { checkRemedy } from '../../query/filters/check.js';
import { sharedKeys } from '../../query/filters/collisions.js';
import { filledIn, isComplement, isNeededFor } from '../../query/filters/remedies.js';
import { PATH_CHECKS } from '../../query/path-checks.js';
import {
  bare,
  both,
  changed,
  everyQuery,
  isEmpty,
  type Join,
  matchesNothing,
  not,
  type Query,
  queryOf,
  type Related,
  rawTerm,
  type Term,
  withIds,
} from '../../query/query.js';
import { linkedIds, linkFields } from '../../query/relations.js';
import { Scope } from '../../query/scope.js';
import { linkRule, rareOf } from './rare-faults.js';

/* Remedies for rare faults. Side reads find the rows that the server misjudges, and those change sides. */

/** The rows that the server wrongly leaves out of a condition's answer, and those that it wrongly puts in. */
export interface Misjudged {
  readonly missed: readonly Id[];
  readonly extra: readonly Id[];
}

/** Faults that a back end finds with code of its own. `near` has the terms that the rows must meet anyway. */
export interface OwnChecks {
  concerns(type: TypeModel, term: Term): boolean;
  misjudged(executor: Executor, near: Query, term: Term): Promise<Misjudged>;
  /** For a token that may not make a remedy's side reads: whether no row of the type can have the fault. */
  rulesOut?(executor: Executor, type: TypeModel): Promise<boolean>;
}

const NONE: Misjudged = { missed: [], extra: [] };

/** The query with each condition corrected that the server would answer wrongly. One that it answers rightly stays. */
export async function withRemedies(executor: Executor, query: Query, checks?: OwnChecks): Promise<Query> {
  return new Remedying(executor, checks).query(query, []);
}

/** A condition as the server would judge it, and the filter with the values that it comes down to. */
interface Doubt {
  readonly own: Query;
  readonly rule: Term['rule'];
  values(): Promise<readonly string[]>;
}

class Remedying {
  /** Whether any row has changed sides so far. */
  hasMended = false;

  constructor(
    private readonly executor: Executor,
    private readonly checks: OwnChecks | undefined,
  ) {}

  /** `around` are terms that the rows must meet anyway, which keep the side reads small. */
  async query(query: Query, around: readonly Term[]): Promise<Query> {
    const { type, terms, joins, include } = query;
    const isDoubtful = (term: Term): boolean =>
      term.values.length > 0 && (rareOf(term.rule).length > 0 || this.checks?.concerns(type, term) === true);
    const sure = terms.filter((term) => !isDoubtful(term));
    const near = queryOf(type, { terms: [...around, ...sure] });
    const [replaced, joined, included] = await Promise.all([
      Promise.all(terms.map((term) => (isDoubtful(term) ? this.#term(near, term) : undefined))),
      Promise.all(joins.map((join) => this.#join(near, join))),
      Promise.all(
        include.map(async ({ relation, targets }) => ({
          relation,
          targets: await Promise.all(
            targets.map(async (each) => ({ ...each, query: await this.query(each.query, []) })),
          ),
        })),
      ),
    ]);
    return changed(query, {
      terms: terms.filter((_term, at) => !replaced[at]),
      joins: [...joined, ...replaced.flatMap((each) => each ?? [])],
      include: included,
    });
  }

  async #term(near: Query, term: Term): Promise<Join | undefined> {
    const own = queryOf(near.type, { terms: [term] });
    const found = await Promise.all([
      this.#misjudged(near, { own, rule: term.rule, values: async () => term.values }),
      this.checks?.concerns(near.type, term) ? this.checks.misjudged(this.executor, near, term) : NONE,
    ]);
    return this.#corrected(own, merged(found));
  }

  async #join(near: Query, join: Join): Promise<Join> {
    if (join.is === 'where') return join;
    if (join.is === 'or')
      return { ...join, branches: await Promise.all(join.branches.map((each) => this.query(each, near.terms))) };
    if (join.is !== 'related') return { ...join, query: await this.query(join.query, near.terms) };
    const related = { ...join, far: await this.query(join.far, []) };
    // The engine hands the far ids to the server's filter for the link, which can be a faulty one.
    const rule = linkRule(near.type.model, related.link);
    if (!rule) return related;
    if (related.relation.direction === 'backward') return this.#backward(near.type, related, rule);
    if (isEmpty(related.far)) return related;
    const own = queryOf(near.type, { joins: [related] });
    let ids: Promise<string[]> | undefined;
    const values = (): Promise<string[]> =>
      (ids ??= this.executor.ids(withReach(related.far)).then((found) => found.map(String)));
    return this.#corrected(own, await this.#misjudged(near, { own, rule, values })) ?? related;
  }

  /** The far rows name the near ones in a field that is as stale as its filter, and that the back end corrects. */
  async #backward(type: TypeModel, related: Related, rule: Term['rule']): Promise<Join> {
    const { executor } = this;
    const { link, far } = related;
    const { verification } = executor.backend;
    const shape = bare(queryOf(far.type), ['id', ...linkFields(link)]);
    const found = rareOf(rule).map(async ({ suspects }) => {
      if (typeof suspects !== 'object' || JSON.stringify(suspects).includes('{value')) return [];
      const among = await this.#suspectsIn(
        changed(far, { joins: [] }),
        remedyQuery(far.type, suspects, { rule, values: [] }),
      );
      return among ? executor.step(both(withNeededFields(shape, executor.backend), among)) : [];
    });
    const rows = (await Promise.all(found).catch((error) => this.#ifRuledOut(far.type, rule, error, []))).flat();
    const before = rows.map((row) => linkedIds(row, link).join());
    await verification?.amend(executor, shape, rows);
    const moved = rows.filter((row, at) => linkedIds(row, link).join() !== before[at]);
    if (moved.length === 0) return related;
    this.hasMended = true;
    const only = withIds(queryOf(far.type), moved.map(idOf));
    const meeting = new Set(await executor.ids(withReach(both(far, only))));
    const named = moved.filter((row) => meeting.has(idOf(row))).flatMap((row) => linkedIds(row, link));
    const others = queryOf(type, { joins: [{ ...related, far: both(far, not(only)) }] });
    return { is: 'or', branches: [others, withIds(queryOf(type), named)] };
  }

  #corrected(own: Query, { missed, extra }: Misjudged): Join | undefined {
    if (missed.length + extra.length === 0) return undefined;
    this.hasMended = true;
    const only = (ids: readonly Id[]): Query => withIds(queryOf(own.type), ids);
    const kept = extra.length > 0 ? both(own, not(only(extra))) : own;
    return missed.length > 0 ? { is: 'or', branches: [kept, only(missed)] } : { is: 'and', query: kept };
  }

  async #misjudged(near: Query, doubt: Doubt): Promise<Misjudged> {
    const found = rareOf(doubt.rule).map((remedy) =>
      this.#compare(near, doubt, remedy).catch((error) => {
        // The read itself fails on a wrong value too, and explains it.
        if (error instanceof NetBoxError && error.code === 'bad_request') return NONE;
        return this.#ifRuledOut(near.type, doubt.rule, error, NONE);
      }),
    );
    return merged(await Promise.all(found));
  }

  async #ifRuledOut<T>(type: TypeModel, rule: Term['rule'], error: unknown, none: T): Promise<T> {
    if (!(error instanceof NetBoxError) || error.code !== 'forbidden') throw error;
    if (await this.checks?.rulesOut?.(this.executor, type)) return none;
    throw unchecked(type, rule, error);
  }

  async #compare(near: Query, { own, rule, values }: Doubt, remedy: FilterRemedy): Promise<Misjudged> {
    const { executor } = this;
    const { suspects = {}, ask = {} } = remedy;
    const term = async (): Promise<Term> => ({ rule, values: await values() });
    const checked = async (template: Condition): Promise<Query> =>
      remedyQuery(
        near.type,
        template,
        JSON.stringify(template).includes('{value') ? await term() : { rule, values: [] },
      );
    if (remedy.values && !(await values()).some((value) => isNeededFor(remedy, value))) return NONE;
    const among = suspects === 'inherited' ? near : await this.#suspectsIn(near, await checked(suspects));
    if (!among) return NONE;
    const inner = new Remedying(executor, this.checks);
    const asked = await inner.query(await checked(ask), []);
    if (suspects === 'inherited' && !inner.hasMended) return NONE;

    const marks = [...everyQuery(among)].flatMap(({ terms }) => terms);
    const idsOf = async (query: Query): Promise<Id[]> => {
      // Two terms with one key take a read each. That of the suspects is small, and the other can be most of the type.
      const collides = query.terms.some((one) => marks.some((other) => sharedKeys([one, other]).length > 0));
      return executor.ids(withReach(both(collides ? withIds(near, await executor.ids(among)) : among, query)));
    };
    const isOpposite = isComplement(remedy, await term());
    const [byServer, truly] = await Promise.all([idsOf(isOpposite ? opposite(own) : own), idsOf(asked)]);
    const [missed, unconfirmed] = [minus(truly, byServer), minus(byServer, truly)];
    // A row whose related object the token cannot see is not known to be misjudged.
    const extra = unconfirmed.length > 0 ? await idsOf(both(withIds(near, unconfirmed), relationsIn(asked))) : [];
    return isOpposite ? { missed: extra, extra: missed } : { missed, extra };
  }

  /** The suspects as plain queries, so that their joins run once. Nothing if there are none. */
  async #suspectsIn(near: Query, suspects: Query): Promise<Query | undefined> {
    const { executor } = this;
    const plain = both(near, changed(suspects, { joins: [] }));
    if ((await executor.count(plain)) === 0) return undefined;
    if (suspects.joins.length === 0) return plain;
    const matches = await select(executor, bare(withReach(both(near, suspects))));
    const queries = matches.keeps ? [withIds(near, await executor.idsIn(matches))] : matches.queries;
    const branches = queries.filter((each) => !matchesNothing(each));
    return branches.length > 0 ? queryOf(near.type, { joins: [{ is: 'or', branches }] }) : undefined;
  }
}

/** One of the quirk table's conditions, filled in for a term, as a query. */
export function remedyQuery(type: TypeModel, template: Condition, term: Term): Query {
  const { key, definition } = term.rule;
  const scope = new Scope(
    undefined,
    { customFields: definition ? [definition] : [], contentTypeIds: new Map() },
    PATH_CHECKS,
  );
  const query = checkRemedy(type, filledIn(template, term), key, { scope, path: '', depth: 1 });
  refuse(`This read of ${type.label}`, scope.issues);
  return query;
}

/** Whether a row meets the condition of a note, which is on a term or else on a field. */
export async function findsRow(
  executor: Executor,
  type: TypeModel,
  template: Condition,
  term = rawTerm('', []),
): Promise<boolean> {
  const values = term.values.filter((value) => value !== 'null');
  return (await executor.count(withReach(remedyQuery(type, template, { ...term, values })))) > 0;
}

/** The server's own answer to the positive form of a negated or false term. */
function opposite(own: Query): Query {
  const [{ rule, values }] = own.terms as [Term];
  if (rule.kind === 'boolean') return queryOf(own.type, { terms: [{ rule, values: ['true'] }] });
  const positive = own.type.filters.get(positiveKey(rule));
  return positive ? queryOf(own.type, { terms: [{ rule: positive, values }] }) : not(own);
}

/** The rows from which the query's relations lead to something that the token can see, whatever it is. */
function relationsIn({ type, joins }: Query): Query {
  return queryOf(type, {
    joins: joins.flatMap((join): Join | [] => {
      if (join.is === 'related') return { ...join, far: relationsIn(join.far) };
      return join.is === 'or' ? { is: 'or', branches: join.branches.map(relationsIn) } : [];
    }),
  });
}

function minus(ids: readonly Id[], others: readonly Id[]): Id[] {
  const known = new Set(others);
  return ids.filter((id) => !known.has(id));
}

function merged(all: readonly Misjudged[]): Misjudged {
  return { missed: all.flatMap(({ missed }) => missed), extra: all.flatMap(({ extra }) => extra) };
}

/** Says why a read needed a right that its caller did not expect. */
function unchecked({ label, model }: TypeModel, rule: Term['rule'], cause: NetBoxError): NetBoxError {
  const reason = `${model.dialect.name} can answer it wrongly for some of these rows, and the token may not view the related objects that would tell: ${cause.message}`;
  const fix = advice`Use a token that may view them${idiom('unchecked', ", or give the key in unchecked for the server's own answer")}.`;
  return new NetBoxError('forbidden', `This read of ${label} could not be checked.`, {
    issues: [{ key: rule.key, reason, fix }],
    cause,
  });
}
