import { compared, hasCode, type Judgement, type Trial, unprovable } from '../finding.js';
import { type Mistake, mistakesOn } from '../mistakes.js';
import type { Subject } from '../subject.js';
import { suggestedFilters } from '../suggestions.js';

/** Each form that a refusal suggests must give the rows that the wrong key meant. A far-off key must get none. */
export function adviceTrials(subject: Subject): Trial[] {
  return mistakesOn(subject).map((mistake) => ({ name: mistake.key, run: () => judge(subject, mistake) }));
}

async function judge(subject: Subject, { key, intent }: Mistake): Promise<Judgement> {
  const wanted = await intent();
  if (!wanted) return unprovable('no value tells the rows apart');
  const fix = await subject.read({ [key]: wanted.value }).then(
    () => undefined,
    (error) => (hasCode(error, 'refused') ? (error.issues[0]?.fix ?? '') : Promise.reject(error)),
  );
  if (fix === undefined) return { verdict: 'wrong', detail: 'it is not refused' };
  const suggestions = suggestedFilters(fix, subject.type, wanted);
  if (!wanted.meant) {
    return suggestions.length === 0 ? { verdict: 'proved', evidence: 'silent' } : { verdict: 'wrong', detail: fix };
  }
  if (suggestions.length === 0) return unprovable(`no form to follow in "${fix}"`);
  for (const filters of suggestions) {
    const got = await subject.read(filters);
    const { verdict, detail } = compared(filters, got, wanted.meant, await subject.all());
    if (verdict !== 'proved') return { verdict: 'wrong', detail: `"${fix}" ${detail}` };
  }
  return { verdict: 'proved', evidence: wanted.meant.size > 0 ? 'exact' : 'empty' };
}
