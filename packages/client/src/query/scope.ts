import { type CustomField, type Relation, relationsOf, splitKey, type TypeModel } from '@netbox-ts/catalog';
import type { Issue } from '../base/netbox-error.js';
import { MOST_ISSUES } from '../base/options.js';
import { DEFAULT_LIMITS, type Limits, limitIssue } from './limits.js';
import type { Dotted, Join, Sort } from './query.js';

/** What only the server can tell. A first check goes without it, and lists what to look up for a second. */
export interface ServerFacts {
  readonly customFields: readonly CustomField[];
  readonly contentTypeIds: ReadonlyMap<string, number | string>;
}

/** They are loaded only for a read that has paths, so that a page which only lists and counts loads less. */
export interface PathChecks {
  checkWhere(type: TypeModel, given: unknown, position: Position): Join[];
  checkDotted(type: TypeModel, names: readonly string[], position: Position): Dotted;
  checkSort(type: TypeModel, terms: readonly string[], position: Position): Sort;
}

/** What the checks of one call share, at every depth. */
export class Scope {
  readonly issues: Issue[] = [];
  /** The keys that name a custom field which is not among the facts, with where they stand. */
  readonly customKeys: { type: TypeModel; key: string; path: string }[] = [];
  /** A key was refused that is no slip of the pen, and that a later release of NetBox may have. */
  mayBeNewer = false;
  /** A path was met that could not be checked without the {@link PathChecks}, or without the custom fields' definitions. */
  needsPathChecks = false;
  needsDefinitions = false;
  /** What relative times count from. */
  readonly now = Date.now();
  #branches = 0;

  constructor(
    readonly limits: Limits = DEFAULT_LIMITS,
    readonly facts?: ServerFacts,
    readonly pathChecks?: PathChecks,
    /** The conditions are those of a remedy, which may use the key `OWN`. */
    readonly isRemedy = false,
  ) {}

  /** Nothing while they are not loaded. The read is then checked again. */
  get paths(): PathChecks | undefined {
    this.needsPathChecks = !this.pathChecks;
    return this.pathChecks;
  }

  /** No more problems are wanted, so a check should stop. */
  get isFull(): boolean {
    return this.issues.length >= MOST_ISSUES || this.#branches > this.limits.maxBranches;
  }

  add(path: string, ...issues: readonly Issue[]): void {
    this.issues.push(...issues.map((issue) => ({ ...issue, key: path + issue.key })));
  }

  /** Counts one more nested object, and says whether it may be checked. */
  enter(depth: number): boolean {
    const { limits } = this;
    if (this.isFull) return false;
    if (++this.#branches > limits.maxBranches) {
      this.issues.push(
        limitIssue(
          'maxBranches',
          'The read has too many nested conditions',
          limits,
          'Give a list of values in place of branches',
        ),
      );
      return false;
    }
    if (depth <= limits.maxDepth) return true;
    this.issues.push(limitIssue('maxDepth', 'The read is nested too deeply', limits, 'Nest less'));
    return false;
  }

  relationsOf(type: TypeModel): ReadonlyMap<string, Relation> {
    return relationsOf(type, this.facts?.customFields);
  }

  /** Beside its relations, a type that nests has `$root`, and `$path` for the rows from the top down to itself. */
  relation(type: TypeModel, name: string): Relation | undefined {
    const relations = this.relationsOf(type);
    const parent = relations.get('parent');
    const [link] = parent?.direction === 'forward' && !parent.typeField ? parent.links : [];
    if ((name !== '$root' && name !== '$path') || link?.target !== type.label) return relations.get(name);
    const isList = name === '$path';
    const links = [{ ...link, field: name, isList, derived: { is: isList ? 'ancestry' : 'root' } } as const];
    return { name, direction: 'forward', toMany: isList, links };
  }

  /** Whether the key names a custom field that must be looked up first. If so, it is noted for that. */
  defers(type: TypeModel, key: string, path: string): boolean {
    const isCustom =
      type.model.dialect.customKey.test(key) && (!key.startsWith('cf_') || type.fields.has('custom_fields'));
    if (isCustom) this.customKeys.push({ type, key, path });
    return isCustom;
  }
}

/** Where in a call's options a check stands. */
export interface Position {
  readonly scope: Scope;
  /** What goes before a key in an issue: `device.` or `OR.0.`. */
  readonly path: string;
  readonly depth: number;
}

export function below({ scope, path, depth }: Position, key: string): Position {
  return { scope, path: `${path}${key}.`, depth: depth + 1 };
}

/** The name of the custom field in `cf_owner__ic` or `devices_by_cf_backup`, or of the relationship in `cr_serves__source`. */
export function customName(key: string): string {
  return /^(cf|cr|rel)_/.test(key) ? splitKey(key).base.replace(/^\w+?_/, '') : key.replace(/^\w+?_by_cf_/, '');
}

/** Whether one of these dotted paths may name a custom field, whose definition it then needs. */
export function namesCustomField(paths: unknown): boolean {
  return Array.isArray(paths) && paths.some((path) => /(\b|_by_)cf_|\brel_|\bcustom_fields\b/.test(path));
}
