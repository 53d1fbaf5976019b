/** Stands where a wrong filter does, so that the compile error reads as the fix. */
export interface Refused<Message, Nearest = never> {
  readonly refused: Message;
  readonly nearest: Nearest;
}

/**
 * The caller's filters `F`, with each wrong key's type replaced by a {@link Refused}. Comparing whole types first lets
 * a declared `FiltersOf<T>` and generic wrappers through.
 */
export type Checked<T, Allowed, Known, F> = [Allowed, F, Keys<F>] extends [F, Allowed, Keys<Allowed>]
  ? F
  : Each<T, Allowed, Known, Defer<F>>;

type Keys<F> = F extends unknown ? keyof F : never;

// Keeps F from being inferred through the mapped type. NoInfer does too, at several times the cost.
type Defer<F> = [F][F extends unknown ? 0 : never];

type Each<T, Allowed, Known, F> = F extends unknown
  ? {
      [K in keyof F]: K extends keyof Known
        ? Listed<K, Allowed, Known[K], F>
        : K extends keyof Allowed
          ? Value<K, Allowed[K], F>
          : IsPlaceholder<F, K> extends true
            ? undefined
            : Unknown<T, K, Allowed, Known>;
    }
  : never;

/** TypeScript gives each branch of a ternary the other's keys, as optional and undefined. */
type IsPlaceholder<F, K extends keyof F> = [F[K]] extends [undefined]
  ? IsOptional<F, K> extends true
    ? true
    : false
  : false;

type IsOptional<F, K extends keyof F> = Record<never, never> extends Pick<F, K> ? true : false;

type Listed<K extends keyof F, Allowed, Entry, F> = Entry extends { unless: infer Partner; message: infer Message }
  ? [Partner & keyof F] extends [never]
    ? Refused<Message>
    : Value<K, Allowed[K & keyof Allowed], F>
  : Entry extends { whenEmpty: infer Message }
    ? [F[K]] extends [readonly []]
      ? Refused<Message>
      : Value<K, Allowed[K & keyof Allowed], F>
    : Refused<Entry>;

type Value<K extends keyof F, Wanted, F> = unknown extends Wanted | F[K]
  ? Wanted
  : null extends F[K]
    ? Refused<NullAdvice<K, Wanted>>
    : undefined extends F[K]
      ? IsOptional<F, K> extends true
        ? Wanted
        : Refused<`undefined would drop ${K & string}: give a value, or leave the key out`>
      : [F[K]] extends ['' | ' ']
        ? Refused<`a blank value would drop ${K & string}: give a value, or leave the key out`>
        : [F[K]] extends ['null']
          ? NullText<K, Wanted>
          : [F[K]] extends [`${number}-${number}-${number}`]
            ? Day<K, Wanted>
            : [F[K]] extends [readonly string[]]
              ? Items<K, Wanted, F[K][number]>
              : NonNullable<Wanted>;

type Items<K, Wanted, Item> = string extends Item
  ? NonNullable<Wanted>
  : '' extends Item
    ? Refused<`a blank value would drop or garble ${K & string}: take it out of the list`>
    : 'null' extends Item
      ? NullText<K, Wanted>
      : NonNullable<Wanted>;

/** Text filters list `'null'` only through `string`; those that take it list `readonly ['null']` too. */
type TakesNull<Wanted> = string extends Wanted
  ? [Extract<Wanted, readonly ['null']>] extends [never]
    ? false
    : true
  : 'null' extends Wanted
    ? true
    : false;

type NullAdvice<K, Wanted> =
  TakesNull<Wanted> extends true
    ? `null would drop ${K & string}: use 'null' for unassigned, or leave the key out`
    : `null would drop ${K & string}: for unassigned use the __empty lookup, or 'null' on the id filter; or leave the key out`;

type NullText<K, Wanted> = K extends 'q' | `cf_${string}`
  ? Wanted
  : TakesNull<Wanted> extends true
    ? Wanted
    : Refused<`'null' does not mean unassigned on ${K & string}: use the __empty lookup, or 'null' on the id filter`>;

type Day<K, Wanted> = K extends `${string}${'__gte' | '__lt' | '_after'}` | `cf_${string}`
  ? Wanted
  : Date extends Wanted
    ? Refused<'NetBox reads a day as its midnight: give an instant, or a range from __gte to __lt'>
    : Wanted;

interface Suffixes {
  contains: '__ic';
  icontains: '__ic';
  startswith: '__isw';
  istartswith: '__isw';
  endswith: '__iew';
  iendswith: '__iew';
  iexact: '__ie';
  exact: '';
  ne: '__n';
  not: '__n';
}

type Unknown<T, K, Allowed, Known> = string extends K
  ? Refused<'these keys are not known until run time: check the object with filterSchema(type).parse first'>
  : Wildcard<K> extends keyof Known
    ? Refused<Known[Wildcard<K>]>
    : K extends `${infer Base}__${infer Rest}`
      ? Suffixed<T, K, Base, Rest, Allowed, Known>
      : Misspelt<T, K, Allowed>;

type Wildcard<K> = K extends `${infer Head}_${string}` ? `${Head}_*` : '*';

type AnyOf<K extends string, Base extends string, Wanted, Known> =
  Known extends Record<Base, { whenEmpty: string }>
    ? Refused<`NetBox ignores ${K}, and a list on ${Base} means all of them: for any, make one read for each`>
    : readonly [] extends Wanted
      ? Refused<`NetBox ignores ${K}: use the bare key with a list, ${Base}: [a, b]`>
      : Refused<`NetBox ignores ${K}: use ${Base}, which takes one value in each read`>;

type Suffixed<
  T,
  K extends string,
  Base extends string,
  Rest extends string,
  Allowed,
  Known,
> = Base extends keyof Allowed
  ? Rest extends 'in'
    ? AnyOf<K, Base, Allowed[Base], Known>
    : `${Base}${Suffixes[Rest & keyof Suffixes]}` extends infer Fix extends keyof Allowed & string
      ? [Fix] extends [never]
        ? Unsuffixed<K, Base, Rest, Allowed>
        : Refused<`NetBox ignores ${K}: use ${Fix}`>
      : Unsuffixed<K, Base, Rest, Allowed>
  : Misspelt<T, K, Allowed>;

type Unsuffixed<K extends string, Base extends string, Rest extends string, Allowed> = Rest extends 'empty' | 'isnull'
  ? Refused<`NetBox ignores ${K}: for unassigned use the __empty lookup, or 'null' on the id filter`>
  : `${Base}_id` extends keyof Allowed
    ? Rest extends 'id' | 'id__in'
      ? Refused<`NetBox ignores ${K}: use ${Base}_id`>
      : Refused<`NetBox ignores ${K}: use ${Base} with a slug or name, or take two steps and pass the ids as ${Base}_id`>
    : Refused<`NetBox ignores ${K}; the forms of this filter are`, Extract<keyof Allowed, Base | `${Base}__${string}`>>;

// Inside a conditional type, so that the error spells out the sentence instead of this alias.
type Misspelt<T, K, Allowed> = K extends string
  ? Refused<
      `${T & string} has no filter ${K}, and NetBox would ignore it; the nearest keys are`,
      Starting<Exclude<keyof Allowed, `${string}__${string}`>, K>
    >
  : never;

/** The keys that share the first three letters, or else the first. */
type Starting<Candidates, K> = K extends `${infer A}${infer B}${infer C}${string}`
  ? [Extract<Candidates, `${A}${B}${C}${string}`>] extends [never]
    ? Extract<Candidates, `${A}${string}`>
    : Extract<Candidates, `${A}${B}${C}${string}`>
  : Candidates;
