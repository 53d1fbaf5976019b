// Without `strictNullChecks`, null and undefined extend every type, and `unknown` extends `{}`. Asked plainly, these
// questions would then refuse every filter. What the compiler cannot tell there is still refused at run time.

type IsStrict = null extends string ? false : true;

/** Whether a value may be `Nothing`, which is null or undefined. */
export type MayBe<Value, Nothing> = IsStrict extends true ? (Nothing extends Value ? true : false) : false;

/** Whether nothing is known of a value: it is `any`, or `unknown` where that differs from `{}`. */
export type IsUntyped<Value> = 0 extends 1 & Value ? true : MayBe<Value, unknown>;
