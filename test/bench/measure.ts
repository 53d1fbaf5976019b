/** Does the work once and gives its cost. */
export type Contender = () => Promise<number>;

/** Each contender's median. They take turns, in alternating order, so that a drift of the machine hits all alike. */
export async function race<Name extends string>(
  contenders: Record<Name, Contender>,
  rounds: number,
): Promise<Record<Name, number>> {
  const runs = Object.entries<Contender>(contenders).map(([name, run]) => ({ name, run, costs: [] as number[] }));
  for (let round = 0; round < rounds; round++) {
    for (const { run, costs } of round % 2 === 0 ? runs : runs.toReversed()) costs.push(await run());
  }
  return Object.fromEntries(runs.map(({ name, costs }) => [name, median(costs)])) as Record<Name, number>;
}

export function timed(work: () => unknown): Contender {
  return async () => {
    const start = performance.now();
    await work();
    return (performance.now() - start) / 1000;
  };
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] as number) + (sorted[Math.ceil(middle)] as number)) / 2;
}
