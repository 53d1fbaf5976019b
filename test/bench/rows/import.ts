import { execa } from 'execa';
import { type BenchRow, inUnit } from '../bench.js';
import { type Contender, race } from '../measure.js';

const STARTS = 21;

export const importTime: BenchRow = async (bench) => {
  const cwd = await bench.consumer();
  const importing =
    (...names: string[]): Contender =>
    async () => {
      const input = `const start = performance.now();
        await Promise.all(${JSON.stringify(names)}.map((name) => import(name)));
        console.log(String((performance.now() - start) / 1000));`;
      const options = { cwd, input, cancelSignal: bench.signal };
      return Number((await execa(process.execPath, ['--input-type=module'], options)).stdout);
    };
  const seconds = await race({ 'netbox-ts': importing('netbox-ts'), 'ky and zod': importing('ky', 'zod') }, STARTS);
  return {
    figures: inUnit('ms', seconds),
    verdicts: [{ what: 'time over ky and zod', value: seconds['netbox-ts'] / seconds['ky and zod'], atMost: 2 }],
  };
};
