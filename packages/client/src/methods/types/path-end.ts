import type { Refused, Starting } from './refused.js';
import type {
  IdOf,
  IsLive,
  IsOpenRelation,
  LabelOf,
  RelationsOf,
  ScalesOf,
  SchemaShape,
  Selectable,
} from './schema.js';

/**
 * What a path leads to. `Scale` says how its values compare: `json` is a whole JSON field, and `any` a value that only
 * the rows can tell. Of a list, `Value` is an item, and `NoList` is null where the list itself can be missing.
 */
export interface End<Value = unknown, Scale = unknown, IsList = boolean, NoList = unknown> {
  value: Value;
  scale: Scale;
  isList: IsList;
  noList: NoList;
}

type One<Value, Scale> = End<Value, Scale, false, never>;
export type OpenEnd = One<unknown, 'any'>;

/** The {@link End} of the path `P` from a row of `T`, or a `Refused` that says why there is none. */
export type EndOf<S extends SchemaShape, T, P> =
  IsLive<S> extends true
    ? OpenEnd
    : P extends `${infer Start}.$count`
      ? Counted<Walk<S, T, Start>, Start>
      : P extends `${infer Start}.$lower`
        ? Respelt<Walk<S, T, Start>, 'text', never, `${Start} is not text: leave $lower out`>
        : P extends `${infer Start}.$network${number}`
          ? Respelt<Walk<S, T, Start>, 'address', null, `${Start} is not an address: leave $network out`>
          : Walk<S, T, P>;

/** The value that a row has under a path of `fields`. */
export type ValueAt<S extends SchemaShape, T, P> = ValueOf<EndOf<S, T, P>>;

type ValueOf<E> = E extends End ? (E['isList'] extends true ? E['value'][] | E['noList'] : E['value']) : never;

/** The names that a path can start with. */
export type NamesOf<S extends SchemaShape, T> = (keyof Selectable<S, T> | keyof RelationsOf<S, T>) & string;

/** `P` if there are no `Faults`. Otherwise those, and for an editor the paths that `P` is the start of. */
export type Unless<Faults, P, Sign extends string = ''> = [Faults] extends [never]
  ? `${Sign}${P & string}`
  : Faults | `${Sign}${Extract<Faults[keyof Faults & 'nearest'], `${P & string}${string}`>}`;

export type FaultsOf<E> = Exclude<E, End>;

/** `Done` is the part of the path before `P`. A `Rest` of `false` means that the path ends here. */
type Walk<S extends SchemaShape, T, P, Done extends string = ''> = string extends P
  ? OpenEnd
  : P extends `custom_fields.${infer Custom}`
    ? Walk<S, T, `cf_${Custom}`, Done>
    : P extends `${infer Name}.${infer Rest}`
      ? Step<S, T, Name, Rest, Done>
      : Step<S, T, P & string, false, Done>;

type Step<
  S extends SchemaShape,
  T,
  Name extends string,
  Rest,
  Done extends string,
  Whole = Selectable<S, T>,
  Relations = RelationsOf<S, T>,
> = Name extends keyof Relations
  ? Relations[Name] extends { someOf: infer Labels extends string }
    ? Rest extends Labels | `${Labels}.${string}`
      ? OrUnset<Listed<InOneOf<S, Labels, Name, Rest, `${Done}${Name}.`>>, null>
      : Inside<Whole[Name & keyof Whole], ScalesOf<S, T>, Name, Rest>
    : Through<S, Relations[Name], Name, Rest, Done, Name extends keyof Whole ? NullIn<Whole[Name]> : null>
  : Name extends keyof Whole
    ? Inside<Whole[Name], ScalesOf<S, T>, Name, Rest>
    : Name extends '$root' | '$path'
      ? Relations extends { parent: { one: LabelOf<S, T> } }
        ? Name extends '$root'
          ? Through<S, { one: T }, Name, Rest, Done, never>
          : Through<S, { many: T }, Name, Rest extends false ? 'display' : Rest, Done, never>
        : Refused<`${T & string} does not nest: put ${Name} after a relation to a type that has a parent`>
      : IsOpenRelation<S, T, Name> extends true
        ? OpenEnd
        : [Name, Whole] extends [`cf_${infer Custom}`, { custom_fields: infer Values }]
          ? Custom extends keyof Values
            ? Inside<Values[Custom], ScalesOf<S, T>, Name, Rest>
            : Refused<`${T & string} has no custom field ${Custom}`, `${Done}cf_${keyof Values & string}`>
          : Refused<`${T & string} has no field ${Name}`, `${Done}${Starting<NamesOf<S, T>, Name> & string}`>;

type Through<
  S extends SchemaShape,
  Relation,
  Name extends string,
  Rest,
  Done extends string,
  Unset,
> = Relation extends {
  one: infer Far;
}
  ? OrUnset<Beyond<S, Far, Rest, `${Done}${Name}.`>, Unset>
  : Relation extends { many: infer Far }
    ? Listed<Beyond<S, Far, Rest, `${Done}${Name}.`>>
    : Relation extends { oneOf: infer Labels extends string }
      ? OrUnset<InOneOf<S, Labels, Name, Rest, `${Done}${Name}.`>, null>
      : never;

type Beyond<S extends SchemaShape, Far, Rest, Done extends string> = Rest extends false
  ? One<IdOf<S, Far>, 'id'>
  : Rest extends 'id'
    ? One<IdOf<S, Far>, 'any'>
    : Walk<S, Far, Rest, Done>;

/** Without a type's label, a path reads what the server nests of whichever type is there. */
type InOneOf<
  S extends SchemaShape,
  Labels extends string,
  Name extends string,
  Rest,
  Done extends string,
> = Rest extends false
  ? One<unknown, 'json'>
  : Rest extends Labels
    ? Beyond<S, Rest, false, Done>
    : Rest extends `${Labels}.${string}`
      ? Rest extends `${infer App}.${infer Model}.${infer Further}`
        ? Beyond<S, `${App}.${Model}`, Further, `${Done}${App}.${Model}.`>
        : never
      : (Rest extends `${infer Head}.${string}` ? Head : Rest) extends NamesOfAny<S, Labels> | `cf_${string}`
        ? OpenEnd
        : Refused<`${Name} does not lead to ${Rest & string}; its types are`, `${Done}${Labels}`>;

type NamesOfAny<S extends SchemaShape, Labels> = Labels extends unknown ? NamesOf<S, Labels> : never;

/** The rest of a path inside the value `V` of the field `Name`. */
type Inside<V, Scales, Name extends string, Rest> =
  Scales extends Record<Name, 'json'>
    ? Rest extends false
      ? One<V, 'json'>
      : OpenEnd
    : unknown extends V
      ? OpenEnd
      : OrUnset<InsideSet<NonNullable<V>, Scales, Name, Rest>, NullIn<V>>;

type InsideSet<V, Scales, Name extends string, Rest> = [V] extends [readonly (infer Item)[]]
  ? Listed<Inside<Item, Scales, Name, Rest>>
  : [V] extends [{ value: infer Choice; label: string }]
    ? Rest extends false | 'value'
      ? One<Choice, ScaleOf<NonNullable<Choice>, 'text'>>
      : Rest extends 'label'
        ? One<string, 'text'>
        : Refused<`${Name} has no part ${Rest & string}: use ${Name} or ${Name}.label`>
    : [V] extends [object]
      ? One<unknown, [Rest, Name] extends [false, 'custom_fields'] ? 'json' : 'any'>
      : PartOfScalar<V, ScaleOf<V, Name extends keyof Scales ? Scales[Name] : 'text'>, Name, Rest>;

type ScaleOf<V, OfText> = [V] extends [number]
  ? 'number'
  : [V] extends [boolean]
    ? 'boolean'
    : [V] extends [string]
      ? OfText
      : 'any';

type PartOfScalar<V, Scale, Name extends string, Rest> = Rest extends false
  ? One<V, Scale>
  : [Scale, Rest] extends ['instant' | 'any', 'day']
    ? One<string, 'date'>
    : [Scale, Rest] extends ['address' | 'any', 'host' | 'network']
      ? One<string, 'address'>
      : Refused<`${Name} has no part ${Rest & string}`>;

type NullIn<V> = V extends null | undefined ? null : never;

type OrUnset<E, Unset> = E extends End
  ? E['isList'] extends true
    ? End<E['value'], E['scale'], true, E['noList'] | Unset>
    : One<E['value'] | Unset, E['scale']>
  : E;

/** Lists within lists are one list. */
type Listed<E> = E extends End ? End<E['value'] | E['noList'], E['scale'], true, never> : E;

type Counted<E, Start extends string> = E extends End
  ? E['isList'] extends true
    ? One<number | E['noList'], 'number'>
    : E['scale'] extends 'any' | 'json'
      ? One<number | null, 'number'>
      : Refused<`${Start} is not a list: leave $count out`>
  : E;

type Respelt<E, Scale, Unset, Message> = E extends End
  ? E['scale'] extends Scale | 'any' | 'json'
    ? End<unknown extends E['value'] ? unknown : string | NullIn<E['value']> | Unset, Scale, E['isList'], E['noList']>
    : Refused<Message>
  : E;
