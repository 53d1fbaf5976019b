import { show } from '../../../base/show.js';
import type { Outcome } from './outcome.js';

/** An escape, or a whole bracket expression, inside which `\b` is a backspace in every dialect. */
const TOKEN = /\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|\(\?P?<(?![=!])|\(\?>|[*+?}]\+/gs;
const WORD_BOUNDARIES: Readonly<Record<string, string>> = { '\\b': '\\y', '\\B': '\\Y' };
/** The letters that PostgreSQL knows after a backslash. */
const KNOWN_ESCAPE = /^\\([abBcefnrtuUvxdDsSwWAmMyYZ]|[^a-zA-Z])/s;

/**
 * NetBox hands a pattern to PostgreSQL, where `\b` is a backspace and `\B` a backslash. They are sent as its word
 * boundaries. What PostgreSQL lacks would crash NetBox, and is refused.
 */
export function spellPattern(pattern: string): Outcome {
  const foreign = pattern.match(TOKEN)?.find((token) => !token.startsWith('[') && !KNOWN_ESCAPE.test(token));
  if (foreign) {
    const reason = `The server's patterns are PostgreSQL's, which has no ${show(foreign)}.`;
    return { reason, fix: 'Use plain groups, classes such as \\d and \\w, and ^ and $.' };
  }
  return pattern.replace(TOKEN, (token) => WORD_BOUNDARIES[token] ?? token);
}
