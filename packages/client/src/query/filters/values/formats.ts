// These match what zod's patterns do. Importing those would add all the others to a browser's bundle.

const LEAP_YEAR = /\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00/.source;
const MONTH_AND_DAY =
  /(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|02-(?:0[1-9]|1\d|2[0-8])/.source;
const DAY = `(?:(?:${LEAP_YEAR})-02-29|\\d{4}-(?:${MONTH_AND_DAY}))`;
const CLOCK = /(?:[01]\d|2[0-3]):[0-5]\d/.source;
const ZONE = `(?:Z|[+-]${CLOCK})`;

export const DATE = new RegExp(`^${DAY}$`);
export const INSTANT = new RegExp(`^${DAY}T${CLOCK}:[0-5]\\d(?:\\.\\d+)?${ZONE}$`);
export const MINUTE_INSTANT = new RegExp(`^${DAY}T${CLOCK}${ZONE}$`);
export const MAC = /^(?:[0-9A-F]{2}:){5}[0-9A-F]{2}$|^(?:[0-9a-f]{2}:){5}[0-9a-f]{2}$/;
export const UUID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
