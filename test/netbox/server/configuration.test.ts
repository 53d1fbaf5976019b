import { expect, test } from 'vitest';
import { renderConfiguration } from './configuration.js';

function valuesOf(settings) {
  const text = renderConfiguration({ postgres: 1, redis: 2 }, { plugins: [], settings });
  return JSON.parse(JSON.parse(/json\.loads\((.*)\)\)$/m.exec(text)[1]));
}

test('settings arrive as data, whatever they contain', () => {
  const BANNER_TOP = `it's "quoted"\n\\`;
  expect(valuesOf({ BANNER_TOP })).toMatchObject({
    BANNER_TOP,
    DATABASES: { default: { HOST: '127.0.0.1', PORT: 1 } },
  });
});

test('no setting turns on the census or the release check', () => {
  expect(
    valuesOf({ ISOLATED_DEPLOYMENT: false, CENSUS_REPORTING_ENABLED: true, RELEASE_CHECK_URL: 'x' }),
  ).toMatchObject({
    ISOLATED_DEPLOYMENT: true,
    CENSUS_REPORTING_ENABLED: false,
    RELEASE_CHECK_URL: null,
  });
});
