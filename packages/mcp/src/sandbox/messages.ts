/** What a worker starts with. It is all that the thread ever gets beside answers: no token, and no address. */
export interface Job {
  readonly code: string;
  /** Another name for the global `netbox`. */
  readonly name?: string | undefined;
  readonly methods: readonly string[];
  readonly memoryMb: number;
  readonly maxResultBytes: number;
}

export type FromWorker =
  | { readonly is: 'read'; readonly id: number; readonly request: string }
  | { readonly is: 'result'; readonly json: string | undefined }
  | { readonly is: 'too-large'; readonly bytes: number }
  | { readonly is: 'out-of-memory' }
  | { readonly is: 'error'; readonly message: string; readonly line?: number | undefined };

/** The answer to a read, as JSON: its value, or the properties of the error that the script gets. */
export interface ToWorker {
  readonly id: number;
  readonly isError: boolean;
  readonly json: string;
}

/** The key of an object that stands for a value which JSON would drop or turn into null. */
export const SPECIAL = '\u0000special';
