import { Readable, Writable } from 'node:stream';
import { vi } from 'vitest';
import { reportFailure } from '../../packages/cli/src/failure.js';
import type { Sink } from '../../packages/cli/src/output/streams.js';
import { createProgram } from '../../packages/cli/src/program.js';

interface Surroundings {
  /** Makes standard output a terminal of this width. */
  columns?: number;
  stdin?: string | Buffer;
  stdout?: Sink;
}

/** Runs `netbox-ts` in this process. */
export async function runCli(args: readonly string[], { columns, stdin = '', stdout }: Surroundings = {}) {
  const printed = { stdout: '', stderr: '' };
  const sink = (name: keyof typeof printed): Writable =>
    new Writable({
      write(chunk, _encoding, done) {
        printed[name] += chunk;
        done();
      },
    });
  const streams = {
    stdin: Readable.from([Buffer.from(stdin)]),
    stdout: stdout ?? Object.assign(sink('stdout'), columns ? { isTTY: true, columns } : {}),
    stderr: sink('stderr'),
  };
  const errors = vi.spyOn(console, 'error').mockImplementation((text) => void streams.stderr.write(`${text}\n`));
  const code = await createProgram(streams)
    .parseAsync(args, { from: 'user' })
    .then(() => 0, reportFailure);
  errors.mockRestore();
  return { code, ...printed };
}
