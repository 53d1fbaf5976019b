/** An OpenAPI document or a stored catalog that cannot be understood. The message names the place. */
export class SchemaError extends Error {
  override readonly name = 'SchemaError';
}
