#!/usr/bin/env node
import { EXIT, reportFailure } from './failure.js';
import { createProgram } from './program.js';

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  console.error(`error: The output cannot be written. ${error.message}`);
  process.exitCode = EXIT.failed;
});
// With `2>&1` the same reader closes this stream too, and there is nobody left to tell.
process.stderr.on('error', () => {});

try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = reportFailure(error);
}
