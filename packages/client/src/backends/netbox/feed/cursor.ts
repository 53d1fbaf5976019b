import { NetBoxError } from '../../../base/netbox-error.js';
import type { Position } from './position.js';

/*
 * A cursor is stored data, so every released format must keep opening. Format 1 is these parts between dots, with
 * numbers in base 36: `c1`, the server's digest, the last entry's id, time and request, the total, the time of the
 * cursor, and then each gap as `from-to-present`.
 */

const FORMAT_1 =
  /^c1\.[\da-f]{32}(\.[\da-z]{1,10}){2}\.[\da-f]{0,32}(\.[\da-z]{1,10}){2}(\.[\da-z]{1,10}(-[\da-z]{1,10}){2}){0,100}$/;

export function cursorOf(server: string, { last, total, at, gaps }: Position): string {
  const spelt = (numbers: number[], between: string): string => numbers.map((each) => each.toString(36)).join(between);
  const ofGaps = gaps.map(({ from, to, present }) => spelt([from, to, present], '-'));
  return ['c1', server, spelt([last.id, last.time], '.'), last.request, spelt([total, at], '.'), ...ofGaps].join('.');
}

export function positionOf(server: string, cursor: unknown): Position {
  // A cursor that was kept in a file often ends in a line break.
  const text = typeof cursor === 'string' ? cursor.trim() : '';
  if (!FORMAT_1.test(text)) {
    const reason = /^c([2-9]|\d\d+)\./.test(text)
      ? 'It is from a later netbox-ts.'
      : 'It is not a cursor, or not a whole one.';
    const fix = 'Give the cursor of the last answer as it is, or leave the key out to start from now.';
    throw new NetBoxError('refused', 'This read of changes was refused.', { issues: [{ key: 'cursor', reason, fix }] });
  }
  const [, own, id, time, request = '', total, at, ...gaps] = text.split('.');
  if (own !== server) throw startAgain('It is from another server or branch.');
  const numberIn = (digits = ''): number => Number.parseInt(digits, 36);
  return {
    last: { id: numberIn(id), time: numberIn(time), request },
    total: numberIn(total),
    at: numberIn(at),
    gaps: gaps.map((gap) => {
      const [from = 0, to = 0, present = 0] = gap.split('-').map((digits) => numberIn(digits));
      return { from, to, present };
    }),
  };
}

export function startAgain(why: string): NetBoxError {
  return new NetBoxError('cursor_expired', `The cursor cannot be followed. ${why}`, {
    fix: 'Start again: get a new cursor by leaving it out, and then read everything once.',
  });
}
