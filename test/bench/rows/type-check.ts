import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import openapiTypes, { astToString, type OpenAPI3 } from 'openapi-typescript';
import { snapshotFromDisk } from '../../../codegen/src/snapshot/from-disk.js';
import { modelOf } from '../../../codegen/src/snapshot/snapshot.js';
import { type BenchRow, inUnit } from '../bench.js';
import { ROOT } from '../consumer.js';
import { type Contender, median, race } from '../measure.js';
import { clientCalls, openapiFetchCalls } from '../typed-calls.js';

const COMPILER_OPTIONS = {
  strict: true,
  noEmit: true,
  skipLibCheck: true,
  module: 'nodenext',
  target: 'es2022',
  types: [],
};

export const typeCheck: BenchRow = async (bench) => {
  const cwd = await bench.consumer();
  const snapshot = await snapshotFromDisk(`${ROOT}schemas/4.3`);
  const model = modelOf(snapshot);
  await writeFile(join(cwd, 'openapi.d.ts'), astToString(await openapiTypes(snapshot.openapi as unknown as OpenAPI3)));

  const figures: Record<string, string> = {};
  async function compiling(name: string, source: string): Promise<Contender> {
    await writeFile(join(cwd, `${name}.ts`), source);
    const project = JSON.stringify({ compilerOptions: COMPILER_OPTIONS, files: [`${name}.ts`] });
    await writeFile(join(cwd, `${name}.json`), project);
    const checkTimes: number[] = [];
    return async () => {
      const args = [`${ROOT}node_modules/typescript/bin/tsc`, '--project', `${name}.json`, '--extendedDiagnostics'];
      const { stdout } = await execa(process.execPath, args, { cwd, cancelSignal: bench.signal });
      const figure = (label: string): number => Number(new RegExp(`^${label}: +([\\d.]+)`, 'm').exec(stdout)?.[1]);
      checkTimes.push(figure('Check time'));
      figures[`${name}, of which checking`] = `${median(checkTimes)} s, ${figure('Instantiations')} instantiations`;
      return figure('Total time');
    };
  }

  const contenders = {
    'netbox-ts': await compiling('netbox-ts', clientCalls(model)),
    'openapi-fetch': await compiling('openapi-fetch', openapiFetchCalls(model)),
  };
  const seconds = await race(contenders, 2 * bench.rounds - 1);
  const value = seconds['netbox-ts'] / seconds['openapi-fetch'];
  return {
    figures: { ...inUnit('s', seconds), ...figures },
    verdicts: [{ what: "tsc's time over openapi-fetch", value, atMost: 0.6 }],
  };
};
