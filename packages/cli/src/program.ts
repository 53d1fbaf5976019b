import { Command } from 'commander';
import { version } from '../../../package.json';
import { diffCommand } from './diff-command.js';
import { EXIT_HELP } from './exit-codes.js';
import { generateCommand } from './generate-command.js';
import { mcpCommand } from './mcp-command.js';
import type { Streams } from './output/streams.js';
import { printable } from './output/text.js';
import { pullCommand } from './pull-command.js';
import { readCommands } from './reads/commands.js';

/** The `netbox-ts` command. Each subcommand loads its work when it runs. */
export function createProgram(streams: Streams = process): Command {
  const program = new Command('netbox-ts').description(
    'Ask NetBox from the shell, and make types and tools for reading it.',
  );
  const tools = [generateCommand(), pullCommand(), diffCommand(), mcpCommand()];
  for (const command of [...readCommands(streams), ...tools]) program.addCommand(command);
  for (const command of [program, ...program.commands]) {
    command.version(version).exitOverride().showHelpAfterError('Run it with --help for the options.');
    command.configureOutput({ outputError: (text, write) => write(printable(text)) });
  }
  return program.addHelpText('afterAll', EXIT_HELP);
}
