import { Command } from 'commander';
import { version } from '../../../package.json';
import { diffCommand, generateCommand, pullCommand } from './codegen-commands.js';
import { EXIT_HELP } from './failure.js';
import { mcpCommand } from './mcp-command.js';
import type { Streams } from './output/streams.js';
import { printable } from './output/text.js';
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
