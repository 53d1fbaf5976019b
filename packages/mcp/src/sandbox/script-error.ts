/** A script's own failure, or a limit that ended it. Its message is for the script's author. */
export class ScriptError extends Error {
  constructor(
    readonly code: 'script_failed' | 'script_timeout' | 'script_out_of_memory' | 'too_many_scripts',
    message: string,
  ) {
    super(message);
  }
}
