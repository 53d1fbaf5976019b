import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const local = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

// Tests import the package by its public names and get the source, as tsconfig's paths do.
const alias = [
  // Vite would pick graphql's other build, whose classes the libraries that Node loads do not recognise.
  { find: /^graphql$/, replacement: local('node_modules/graphql/index.js') },
  { find: /^netbox-ts$/, replacement: local('generated/v4.3/index.ts') },
  { find: /^netbox-ts\/(core|live|testing)$/, replacement: local('packages/client/src/$1.ts') },
  {
    find: /^netbox-ts\/graphql-codegen$/,
    replacement: local('packages/client/src/graphql-codegen.ts'),
  },
  { find: /^netbox-ts\/core\/public$/, replacement: local('packages/client/src/public.ts') },
  { find: /^netbox-ts\/core\/nautobot$/, replacement: local('packages/client/src/nautobot-core.ts') },
  { find: /^netbox-ts\/core\/nautobot\/public$/, replacement: local('packages/client/src/nautobot-public.ts') },
  { find: /^netbox-ts\/codegen$/, replacement: local('codegen/src/index.ts') },
  { find: /^netbox-ts\/mcp$/, replacement: local('packages/mcp/src/index.ts') },
  { find: /^@netbox-ts\/shared\/(.+)$/, replacement: local('packages/shared/src/$1.ts') },
  { find: /^netbox-ts\/(v[\d.]+|nautobot)$/, replacement: local('generated/$1/index.ts') },
];

export default defineConfig({
  test: {
    projects: [
      {
        resolve: { alias },
        test: {
          name: 'unit',
          include: ['{packages,codegen,test}/**/*.test.ts'],
          exclude: ['**/node_modules/**', 'test/live/**', 'test/live-nautobot/**', 'test/package/**'],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      {
        resolve: { alias },
        test: {
          name: 'live',
          include: ['test/live/**/*.test.ts'],
          globalSetup: ['test/live/global-setup.ts'],
          fileParallelism: false,
          testTimeout: 900_000,
          hookTimeout: 1_800_000,
        },
      },
      {
        resolve: { alias },
        test: {
          name: 'nautobot',
          include: ['test/live-nautobot/**/*.test.ts'],
          globalSetup: ['test/live-nautobot/global-setup.ts'],
          fileParallelism: false,
          testTimeout: 900_000,
          hookTimeout: 1_800_000,
        },
      },
      {
        test: {
          name: 'package',
          include: ['test/package/**/*.test.ts'],
          fileParallelism: false,
          testTimeout: 900_000,
          hookTimeout: 1_800_000,
        },
      },
    ],
  },
});
