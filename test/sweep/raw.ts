import { type Ids, isSame, type Judgement } from './finding.js';
import { idsOf, type Subject } from './subject.js';
import type { Row } from './world.js';

/** The proof that an error status gives of a refusal. */
export function failureOf(status: number): Judgement | undefined {
  if (status === 400) return { verdict: 'proved', evidence: 'rejected' };
  if (status === 500) return { verdict: 'proved', evidence: 'crashed' };
  if (status !== 200) throw new Error(`NetBox answered ${status}, which says nothing of the request.`);
  return undefined;
}

/** How NetBox fails a request that we refuse; undefined where it gives the rows that were meant, or they are unknown. */
export async function rawFailure(
  subject: Subject,
  parameters: Row,
  meant: Ids | undefined,
): Promise<Judgement | undefined> {
  const { status, rows } = await subject.world.raw(subject.type.label, parameters);
  const failure = failureOf(status);
  if (failure || !meant || (rows.length === meant.size && isSame(idsOf(rows), meant))) return failure;
  return { verdict: 'proved', evidence: isSame(idsOf(rows), await subject.all()) ? 'ignored' : 'misread' };
}
