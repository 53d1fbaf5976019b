import { Command } from 'commander';
import { connectionOf, withConnection } from './connection.js';
import { EXIT } from './exit-codes.js';
import { printWarnings } from './report.js';

export function diffCommand(): Command {
  const command = new Command('diff')
    .description('List the object types, filters, fields and choices that come and go between two NetBoxes.')
    .argument('<from>', 'a bundled version such as 4.3, a snapshot folder, an OpenAPI file, or an http(s):// URL')
    .argument('<to>', 'the same')
    .option('--json', 'print JSON');
  return withConnection(command).action(async (from: string, to: string, { json }: { json?: boolean }) => {
    const { diff, formatDiff } = await import('netbox-ts/codegen');
    const result = await diff(from, to, connectionOf(command, [from, to]));
    printWarnings(result.warnings);
    process.stdout.write(json ? `${JSON.stringify(result, null, 2)}\n` : formatDiff(result));
    if (result.differs) process.exitCode = EXIT.differs;
  });
}
