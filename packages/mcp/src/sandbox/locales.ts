// QuickJS has no Intl, and ignores the arguments of localeCompare and toLocaleString. The script's thread answers them.

/** The classes of Intl whose arguments and results are plain data, with their methods. */
const CLASSES: Readonly<Record<string, readonly string[]>> = {
  Collator: ['compare'],
  DateTimeFormat: ['format', 'formatToParts', 'formatRange'],
  DisplayNames: ['of'],
  ListFormat: ['format', 'formatToParts'],
  NumberFormat: ['format', 'formatToParts', 'formatRange'],
  PluralRules: ['select'],
  RelativeTimeFormat: ['format', 'formatToParts'],
};

const METHODS: Readonly<Record<string, readonly string[]>> = {
  BigInt: ['toLocaleString'],
  Date: ['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString'],
  Number: ['toLocaleString'],
  String: ['toLocaleLowerCase', 'toLocaleUpperCase'],
};

/** Code for QuickJS that passes these calls to {@link localize}, as JSON. */
export const LOCALES = `(localize) => {
  const { parse, stringify } = JSON;

  // JSON has no dates, big integers or NaN, so each value but text goes with its type.
  function pack(value) {
    if (typeof value === 'string') return value;
    if (value instanceof Date) return ['date', String(value.getTime())];
    if (typeof value === 'number' || typeof value === 'bigint') return [typeof value, Object.is(value, -0) ? '-0' : String(value)];
    return value === undefined ? [] : ['json', value?.[Symbol.iterator] ? [...value] : value];
  }

  function ask(owner, method, given, setUp = '') {
    const { value, name, message } = parse(localize(owner, method, setUp, stringify(given.map(pack))));
    if (name) throw new (name === 'RangeError' ? RangeError : TypeError)(message);
    return value;
  }

  // Asking about every pair of a long sort would take minutes, so the texts met so far are ranked from time to time.
  const orders = new Map();
  function compare(a, b, setUp) {
    let order = orders.get(setUp);
    if (!order) orders.set(setUp, (order = { ranks: new Map(), asked: 0 }));
    const { ranks } = order;
    const difference = ranks.get(a) - ranks.get(b);
    if (!Number.isNaN(difference)) return Math.sign(difference);
    for (const text of [a, b]) if (!ranks.has(text)) ranks.set(text, NaN);
    if (++order.asked > 10 + ranks.size / 4) {
      const texts = [...ranks.keys()];
      ask('Collator', 'rank', [texts], setUp).forEach((rank, at) => ranks.set(texts[at], rank));
      order.asked = 0;
    }
    return ask('Collator', 'compare', [a, b], setUp);
  }

  const setUpOf = (locales, options) => stringify([pack(locales), pack(options)]);
  const classes = {};
  for (const [name, methods] of Object.entries(${JSON.stringify(CLASSES)})) {
    classes[name] = function (locales, options) {
      const setUp = setUpOf(locales, options);
      ask(name, 'resolvedOptions', [], setUp);
      // Further arguments are dropped: map() passes the whole list to a format.
      const bind = (method) => [method, (first, second) => ask(name, method, [first, second], setUp)];
      const made = Object.fromEntries([...methods, 'resolvedOptions'].map(bind));
      return name === 'Collator' ? { ...made, compare: (a, b) => compare(String(a), String(b), setUp) } : made;
    };
  }
  globalThis.Intl = new Proxy(classes, {
    get(known, name) {
      if (typeof name === 'symbol' || name in known) return known[name];
      throw new TypeError('A script has no Intl.' + name + ', only ' + Object.keys(known).join(', ') + '.');
    },
  });

  for (const [name, methods] of Object.entries(${JSON.stringify(METHODS)})) {
    for (const method of methods) {
      const value = function (locales, options) {
        return ask(name, method, [name === 'Date' ? this : this.valueOf(), locales, options]);
      };
      Object.defineProperty(globalThis[name].prototype, method, { value, writable: true, configurable: true });
    }
  }
  String.prototype.localeCompare = function (other, locales, options) {
    const setUp = locales === undefined && options === undefined ? '[]' : setUpOf(locales, options);
    return compare(String(this), String(other), setUp);
  };
  Array.prototype.toLocaleString = function (locales, options) {
    return this.map((item) => item?.toLocaleString(locales, options)).join();
  };
}`;

type Callable = Record<string, (...given: unknown[]) => unknown>;

/** Making one takes far longer than using it, and a sort uses the same few for every pair. */
const made = new Map<string, Callable>();
const MOST_KEPT = 50;
const LONGEST_KEPT = 1000;

/** The outcome of one call, as JSON. A script can name only the methods that are listed above. */
export function localize(owner: string, method: string, setUp: string, packed: string): string {
  try {
    const given = unpack(packed);
    if (Object.hasOwn(METHODS, owner) && METHODS[owner]?.includes(method)) {
      const { prototype } = Reflect.get(globalThis, owner) as { prototype: Callable };
      return JSON.stringify({ value: prototype[method]?.call(given[0], ...given.slice(1)) });
    }
    if (!Object.hasOwn(CLASSES, owner) || !['resolvedOptions', 'rank', ...(CLASSES[owner] ?? [])].includes(method)) {
      throw new TypeError('There is no such method.');
    }
    if (made.size > MOST_KEPT) made.clear();
    const instance: Callable = made.get(owner + setUp) ?? Reflect.construct(Reflect.get(Intl, owner), unpack(setUp));
    if (setUp.length <= LONGEST_KEPT) made.set(owner + setUp, instance);
    const isRanking = method === 'rank' && instance instanceof Intl.Collator;
    return JSON.stringify({
      value: isRanking ? ranksOf(given[0] as string[], instance) : instance[method]?.(...given),
    });
  } catch (error) {
    const { name, message } = error as Error;
    return JSON.stringify({ name, message });
  }
}

/** Each text's place in the collator's order. Texts that it counts as equal share one. */
function ranksOf(texts: readonly string[], { compare }: Intl.Collator): (number | undefined)[] {
  const ranks = new Map<string, number>();
  let first: string | undefined;
  for (const text of [...texts].sort(compare)) {
    if (first === undefined || compare(first, text) !== 0) first = text;
    ranks.set(text, ranks.get(first) ?? ranks.size);
  }
  return texts.map((text) => ranks.get(text));
}

function unpack(packed: string): unknown[] {
  return (JSON.parse(packed) as (string | [string, string])[]).map((each) => {
    if (typeof each === 'string') return each;
    const [type, value] = each;
    if (type === 'date') return new Date(Number(value));
    if (type === 'bigint') return BigInt(value);
    return type === 'number' ? Number(value) : value;
  });
}
