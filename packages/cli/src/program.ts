import { Command } from 'commander';
import { version } from '../../../package.json';
import { diffCommand } from './diff-command.js';
import { EXIT_HELP } from './exit-codes.js';
import { generateCommand } from './generate-command.js';
import { mcpCommand } from './mcp-command.js';
import { pullCommand } from './pull-command.js';

/** The `netbox-ts` command. Each subcommand loads its work when it runs. */
export function createProgram(): Command {
  const program = new Command('netbox-ts').description('Types and tools for reading NetBox.');
  for (const command of [generateCommand(), pullCommand(), diffCommand(), mcpCommand()]) program.addCommand(command);
  for (const command of [program, ...program.commands]) {
    command.version(version).exitOverride().showHelpAfterError('Run it with --help for the options.');
  }
  return program.addHelpText('afterAll', EXIT_HELP);
}
