import type { ConditionsOf } from './conditions.js';
import type { Refused, Starting } from './refused.js';
import type { IsLive, IsOpenRelation, LabelOf, Later, PartOf, RelationsOf, SchemaShape } from './schema.js';
import type { IsUntyped, MayBe } from './strictness.js';
import type { Trait } from './traits.js';
import type { CheckedWhere, WhereAdvice } from './where.js';

/**
 * The caller's filters `F`, with each wrong key's type replaced by a {@link Refused}. Comparing whole types first lets
 * a declared `FiltersOf<T>` or `ConditionsOf<T>` through, in a generic wrapper too. An editor gets the first branch, so it
 * names the nested keys.
 */
export type Checked<S extends SchemaShape, T, F, Allowed = PartOf<S, T, 'filters'>> = [Allowed, F, Keys<F>] extends [
  F,
  Allowed,
  Keys<Allowed>,
]
  ? F | Later<ConditionsOf<S, T>>
  : 'OR' | 'AND' | 'NOT' | 'WHERE' extends keyof F
    ? [F, keyof F, keyof ConditionsOf<S, T>] extends [ConditionsOf<S, T>, keyof ConditionsOf<S, T>, keyof F]
      ? F
      : Each<S, T, Allowed, PartOf<S, T, 'refused'>, Defer<F>>
    : Each<S, T, Allowed, PartOf<S, T, 'refused'>, Defer<F>>;

type Keys<F> = F extends unknown ? keyof F : never;

// Keeps F from being inferred through the mapped type. NoInfer does too, at several times the cost.
export type Defer<F> = [F][F extends unknown ? 0 : never];

/** What one of the server's own filters can be given. Anything else is a nested condition. */
type Plain =
  | string
  | number
  | boolean
  | Date
  | null
  | undefined
  | readonly (string | number | boolean | Date | null | undefined)[];

// A declared `ConditionsOf<T>` has every key, and checking each would never end.
// The two sets of keys are parameters so that they are worked out once, and not for each key of F.
type Each<
  S extends SchemaShape,
  T,
  Allowed,
  Known,
  F,
  KnownKey extends keyof Known = keyof Known,
  AllowedKey extends keyof Allowed = keyof Allowed,
> = F extends unknown
  ? 'OR' | 'AND' | 'NOT' | 'id__n' extends keyof F
    ? Declared<S, T, F>
    : {
        [K in keyof F]: F[K] extends Plain
          ? K extends KnownKey
            ? Listed<S, K, Allowed, Known[K], F>
            : K extends AllowedKey
              ? Value<S, K, Allowed[K], F>
              : IsPlaceholder<F, K> extends true
                ? undefined
                : Unknown<S, T, K, Allowed, Known>
          : Nested<S, T, K, F, Allowed, Known>;
      }
  : never;

type Declared<S extends SchemaShape, T, F> =
  IsLive<S> extends true
    ? F
    : string extends keyof F
      ? Refused<'these keys are not known until run time: check the object with filterSchema(type).parse first'>
      : [F, keyof F] extends [ConditionsOf<S, T>, keyof ConditionsOf<S, T>]
        ? F
        : Refused<'these are not the conditions of this object type'>;

/** The value of the key `K`, where it is not plain. */
type Nested<S extends SchemaShape, T, K extends keyof F, F, Allowed, Known> =
  IsLive<S> extends true
    ? unknown
    : IsUntyped<F[K]> extends true
      ? K extends keyof Allowed
        ? Value<S, K, Allowed[K], F>
        : Joined<S, T, K, F[K], Allowed, Known>
      : MayBe<F[K], null> extends true
        ? Dropped<K>
        : MayBe<F[K], undefined> extends true
          ? IsOptional<F, K> extends true
            ? Joined<S, T, K, NonNullable<F[K]>, Allowed, Known>
            : Dropped<K>
          : Joined<S, T, K, F[K], Allowed, Known>;

type Dropped<K> = K extends string
  ? Refused<`null or undefined would drop ${K}: give a condition, or leave the key out`>
  : never;

type Joined<S extends SchemaShape, T, K, V, Allowed, Known> = K extends 'OR' | 'AND'
  ? V extends readonly unknown[]
    ? { [At in keyof V]: Inner<S, T, V[At]> }
    : Refused<`${K} takes a list of conditions`>
  : K extends 'NOT'
    ? Inner<S, T, V>
    : K extends keyof RelationsOf<S, T>
      ? V extends Plain
        ? Extract<V, Allowed[K & keyof Allowed]>
        : Related<S, K, RelationsOf<S, T>[K], V>
      : K extends Trait<S, 'customRelation'>
        ? IsOpenRelation<S, T, K> extends true
          ? object
          : Unknown<S, T, K, Allowed, Known>
        : K extends keyof Allowed
          ? Allowed[K]
          : K extends 'WHERE'
            ? CheckedWhere<S, T, V>
            : Unknown<S, T, K, Allowed, Known>;

type Inner<S extends SchemaShape, T, V> = V extends Plain | readonly unknown[]
  ? Refused<'a condition is an object, such as { name: "a" }'>
  : Checked<S, T, V>;

type Related<S extends SchemaShape, K, Relation, V> = Relation extends { one: infer Far }
  ? Inner<S, Far, V>
  : [keyof V] extends [never]
    ? Refused<RelationAdvice<K, Relation>>
    : {
        [Key in keyof V]: Relation extends { many: infer Far }
          ? Key extends 'some' | 'none'
            ? Inner<S, Far, V[Key]>
            : Refused<RelationAdvice<K, Relation>>
          : [Relation, Key] extends [{ someOf: string }, 'some' | 'none']
            ? { [Label in keyof V[Key]]: OfLabel<S, K, Relation, Label, V[Key][Label]> }
            : OfLabel<S, K, Relation, Key, V[Key]>;
      };

type OfLabel<S extends SchemaShape, K, Relation, Label, V, Labels = Relation[keyof Relation & ('oneOf' | 'someOf')]> =
  LabelOf<S, Label> extends Labels ? Inner<S, Label, V> : Refused<RelationAdvice<K, Relation>, Labels>;

type RelationAdvice<K, Relation, Inside extends string = '...'> = Relation extends { many: string }
  ? `use ${K & string}: { some: { ${Inside} } }, or none in place of some`
  : Relation extends { one: string }
    ? `use ${K & string}: { ${Inside} }`
    : `key ${K & string} by object type, as in ${K & string}: { 'app.model': { ${Inside} } }`;

/** TypeScript gives each branch of a ternary the other's keys, as optional and undefined. */
type IsPlaceholder<F, K extends keyof F> = [F[K]] extends [undefined]
  ? IsOptional<F, K> extends true
    ? true
    : false
  : false;

type IsOptional<F, K extends keyof F> = Record<never, never> extends Pick<F, K> ? true : false;

type Listed<S, K extends keyof F, Allowed, Entry, F> = Entry extends { unless: infer Partner; message: infer Message }
  ? [Partner & keyof F] extends [never]
    ? Refused<Message>
    : Value<S, K, Allowed[K & keyof Allowed], F>
  : Entry extends { whenEmpty: infer Message }
    ? [F[K]] extends [readonly []]
      ? Refused<Message>
      : Value<S, K, Allowed[K & keyof Allowed], F>
    : Refused<Entry>;

type Value<S, K extends keyof F, Wanted, F> = unknown extends Wanted | F[K]
  ? Wanted
  : MayBe<F[K], null> extends true
    ? Refused<NullAdvice<S, K, Wanted>>
    : MayBe<F[K], undefined> extends true
      ? IsOptional<F, K> extends true
        ? Wanted
        : Refused<`undefined would drop ${K & string}: give a value, or leave the key out`>
      : [F[K]] extends ['' | ' ']
        ? Refused<`a blank value would drop ${K & string}: give a value, or leave the key out`>
        : [F[K]] extends ['null']
          ? NullText<S, K, Wanted>
          : [F[K]] extends [`${number}-${number}-${number}`]
            ? Day<S, K, Wanted>
            : [F[K]] extends [readonly string[]]
              ? Items<S, K, Wanted, F[K][number]>
              : NonNullable<Wanted>;

type Items<S, K, Wanted, Item> = string extends Item
  ? NonNullable<Wanted>
  : '' extends Item
    ? Refused<`a blank value would drop or garble ${K & string}: take it out of the list`>
    : 'null' extends Item
      ? NullText<S, K, Wanted>
      : NonNullable<Wanted>;

/** Text filters list `'null'` only through `string`; those that take it list `readonly ['null']` too. */
type TakesNull<Wanted> = string extends Wanted
  ? [Extract<Wanted, readonly ['null']>] extends [never]
    ? false
    : true
  : 'null' extends Wanted
    ? true
    : false;

type NullAdvice<S, K, Wanted> =
  TakesNull<Wanted> extends true
    ? `null would drop ${K & string}: use 'null' for unassigned, or leave the key out`
    : `null would drop ${K & string}: for unassigned use ${Words<S, 'unsetAdvice'>}; or leave the key out`;

type NullText<S, K, Wanted> = K extends 'q' | `cf_${string}`
  ? Wanted
  : TakesNull<Wanted> extends true
    ? Wanted
    : Refused<`'null' does not mean unassigned on ${K & string}: use ${Words<S, 'unsetAdvice'>}`>;

type Day<S, K, Wanted> = K extends `${string}${'__gte' | '__lt' | '_after'}` | `cf_${string}`
  ? Wanted
  : Date extends Wanted
    ? Refused<`${Words<S, 'name'>} reads a day as its midnight: give an instant, or a range from __gte to __lt`>
    : Wanted;

/** The start of the error for a key that the product does not know, such as `NetBox ignores name__in`. */
type Lacks<S, K extends string> = `${Words<S, 'name'>} ${Words<S, 'onUnknown'>}s ${K}`;

type Words<S, Name> = Trait<S, Name> & string;

type Respelt<S, Rest, Table = Trait<S, 'suffixes'>> = Table[Rest & keyof Table] & string;

type Unknown<S extends SchemaShape, T, K, Allowed, Known> = string extends K
  ? Refused<'these keys are not known until run time: check the object with filterSchema(type).parse first'>
  : K extends 'OR' | 'AND'
    ? readonly []
    : K extends 'WHERE'
      ? Refused<WhereAdvice>
      : K extends keyof RelationsOf<S, T>
        ? Refused<`${K & string} is a relation: ${RelationAdvice<K, RelationsOf<S, T>[K]>}`>
        : K extends `${infer Base}__${infer Rest}`
          ? Suffixed<S, T, K, Base, Rest, Allowed, Known, RelationsOf<S, T>>
          : Misspelt<S, T, K, Allowed>;

type AnyOf<S, K extends string, Base extends string, Wanted, Known> =
  Known extends Record<Base, { whenEmpty: string }>
    ? Refused<`${Lacks<S, K>}, and a list on ${Base} means all of them: for any, use OR: [{ ${Base}: a }, { ${Base}: b }]`>
    : readonly [] extends Wanted
      ? Refused<`${Lacks<S, K>}: use the bare key with a list, ${Base}: [a, b]`>
      : Refused<`${Lacks<S, K>}: use ${Base}, which takes one value in each read`>;

type Suffixed<
  S extends SchemaShape,
  T,
  K extends string,
  Base extends string,
  Rest extends string,
  Allowed,
  Known,
  Relations,
> = Base extends keyof Allowed
  ? Rest extends 'in' | 'any'
    ? AnyOf<S, K, Base, Allowed[Base], Known>
    : `${Base}${Respelt<S, Rest>}` extends infer Fix extends keyof Allowed & string
      ? [Fix] extends [never]
        ? Unsuffixed<S, K, Base, Rest, Allowed, Relations>
        : Refused<`${Lacks<S, K>}: use ${Fix}`>
      : Unsuffixed<S, K, Base, Rest, Allowed, Relations>
  : Base extends keyof Relations
    ? Unsuffixed<S, K, Base, Rest, Allowed, Relations>
    : Misspelt<S, T, K, Allowed>;

type Unsuffixed<
  S extends SchemaShape,
  K extends string,
  Base extends string,
  Rest extends string,
  Allowed,
  Relations,
> = Rest extends 'empty' | 'isnull'
  ? Refused<`${Lacks<S, K>}: ${UnsetAdvice<S, Base, Allowed, Relations>}`>
  : [Rest, Trait<S, 'name'>] extends ['regex' | 'iregex', 'NetBox']
    ? Refused<`the NetBox of these types ignores ${K}: for a later one, import from netbox-ts/v4.4 or later, or generate the types`>
    : `${Base}_id` extends keyof Allowed
      ? Rest extends 'id' | 'id__in'
        ? Refused<`${Lacks<S, K>}: use ${Base}_id`>
        : Refused<`${Lacks<S, K>}: ${FarAdvice<S, Base, Rest, Relations>}`>
      : Base extends keyof Relations
        ? Refused<`${Lacks<S, K>}: ${Rest extends Negation | `${string}__${Negation}` ? OppositeAdvice<Base, Relations> : RelationAdvice<Base, Relations[Base], Nesting<Rest>>}`>
        : Refused<`${Lacks<S, K>}; the forms of this filter are`, Extract<keyof Allowed, Base | `${Base}__${string}`>>;

type UnsetAdvice<
  S,
  Base extends string,
  Allowed,
  Relations,
> = `${Base}__${Words<S, 'unsetLookup'>}` extends keyof Allowed
  ? `for unassigned use ${Base}__${Words<S, 'unsetLookup'>}: true`
  : TakesNull<Allowed[Base & keyof Allowed]> extends true
    ? `for unassigned use ${Base}: 'null'`
    : TakesNull<Allowed[`${Base}_id` & keyof Allowed]> extends true
      ? `for unassigned use ${Base}_id: 'null'`
      : Base extends keyof Relations
        ? Relations[Base] extends { many: string }
          ? `for rows without any use ${Base}: { none: {} }`
          : Relations[Base] extends { one: string }
            ? `for unassigned use NOT: { ${Base}: {} }`
            : `for unassigned use NOT: { ${Base}: { 'app.model': {} } }, with each of its types`
        : `for unassigned use WHERE: { ${Base}: null }`;

/** The join that does what `site__name` was meant to. */
type FarAdvice<S extends SchemaShape, Base extends string, Rest extends string, Relations> = Rest extends
  | Negation
  | `${string}__${Negation}`
  ? OppositeAdvice<Base extends 'tag' ? 'tags' : Base, Relations>
  : Base extends 'tag'
    ? `use tags: { some: { ${Nesting<Rest>} } }`
    : Base extends keyof Relations
      ? RelationAdvice<Base, Relations[Base], Nesting<Rest>>
      : [ByOwner<S, Relations, Base, Rest>] extends [never]
        ? `use ${Base} with ${Words<S, 'namedBy'>}, or nest { ${Nesting<Rest>} } under the relations that lead to it`
        : `use ${ByOwner<S, Relations, Base, Rest>}`;

/** The relations whose own relations a type offers as filters, as an interface does its device's `site`. */
type Owner = 'device' | 'device_type' | 'virtual_machine' | 'site' | 'circuit' | 'assigned_object';

type ByOwner<
  S extends SchemaShape,
  Relations,
  Base extends string,
  Rest extends string,
  Name = Owner,
> = Name extends keyof Relations & string
  ? Relations[Name] extends { oneOf: infer Labels }
    ? `${Name}: { ${ByLabel<S, Labels, Base, Rest>} }`
    : `${Name}: { ${Onward<S, Relations[Name][keyof Relations[Name] & 'one'], Base, Rest>} }`
  : never;

type ByLabel<S extends SchemaShape, Label, Base extends string, Rest extends string> = Label extends string
  ? `'${Label}': { ${Onward<S, Label, Base, Rest>} }`
  : never;

type Onward<S extends SchemaShape, Far, Base extends string, Rest extends string> = [Far] extends [never]
  ? never
  : RelationsOf<S, Far> extends Record<Base, { one: string }>
    ? `${Base}: { ${Nesting<Rest>} }`
    : never;

type OppositeAdvice<
  Base extends string,
  Relations,
> = `put the opposite condition on the relation inside NOT, as in NOT: { ${Base}: ${Relations extends Record<Base, { many: string }> ? '{ some: { ... } }' : '{ ... }'} }`;

type Negation = 'n' | 'nic' | 'nie' | 'nisw' | 'niew' | 'nre' | 'nire';

type Lookup =
  | 'ic'
  | 'nic'
  | 'ie'
  | 'nie'
  | 'isw'
  | 'nisw'
  | 'iew'
  | 'niew'
  | 'gt'
  | 'gte'
  | 'lt'
  | 'lte'
  | 'n'
  | 'empty'
  | 'isnull'
  | 're'
  | 'nre'
  | 'ire'
  | 'nire';

/** `site: { name__ic: ... }` for `site__name__ic`. */
type Nesting<Rest extends string> = Rest extends Lookup
  ? `name__${Rest}: ...`
  : Rest extends `${infer Head}__${infer Tail}`
    ? Tail extends Lookup
      ? `${Rest}: ...`
      : `${Head}: { ${Nesting<Tail>} }`
    : `${Rest}: ...`;

// Inside a conditional type, so that the error spells out the sentence instead of this alias.
type Misspelt<S, T, K, Allowed> = K extends string
  ? Refused<
      `${T & string} has no filter ${K}, and ${Words<S, 'name'>} would ${Words<S, 'onUnknown'>} it; the nearest keys are`,
      Starting<Exclude<keyof Allowed, `${string}__${string}`>, K>
    >
  : never;
