/** Scripts rely on these. */
export const EXIT = { ok: 0, differs: 1, usage: 2, failed: 3 } as const;

export const EXIT_HELP = `
Exit codes:
  ${EXIT.ok}  done; nothing is stale and nothing differs
  ${EXIT.differs}  "generate --check" found stale files, or "diff" found differences
  ${EXIT.usage}  a mistake in the arguments, the settings or an input file
  ${EXIT.failed}  NetBox could not be reached, or refused; any other failure`;
