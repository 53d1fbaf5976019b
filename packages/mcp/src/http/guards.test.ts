import { expect, it } from 'vitest';
import { addressProblem } from './guards.js';

const local = { host: '127.0.0.1', allowedHosts: [], corsOrigins: ['https://chat.example.com'] };
const exposed = { ...local, host: '0.0.0.0' };
const named = { ...exposed, allowedHosts: ['mcp.example.com'] };

it.each([
  [local, { host: 'localhost:8000' }],
  [local, { host: '[::1]:8000', origin: 'http://[::1]:8000' }],
  [local, { host: 'localhost:8000', origin: 'https://chat.example.com' }],
  [
    { ...local, corsOrigins: ['*'] },
    { host: 'localhost', origin: 'https://other.example' },
  ],
  [exposed, { host: 'mcp.internal' }],
  [named, { host: 'mcp.example.com' }],
])('%j lets in %j', (settings, headers) => {
  expect(addressProblem(headers, settings)).toBeUndefined();
});

it.each([
  [local, { host: 'other.example' }, 'MCP_ALLOWED_HOSTS'],
  [local, {}, 'MCP_ALLOWED_HOSTS'],
  [named, { host: 'other.example' }, 'MCP_ALLOWED_HOSTS'],
  [local, { host: 'localhost:8000', origin: 'http://localhost:3000' }, 'CORS_ORIGINS'],
  [local, { host: 'localhost:8000', origin: 'http://chat.example.com' }, 'CORS_ORIGINS'],
  [exposed, { host: 'mcp.internal', origin: 'null' }, 'CORS_ORIGINS'],
])('%j turns away %j', (settings, headers, setting) => {
  expect(addressProblem(headers, settings)).toContain(setting);
});
