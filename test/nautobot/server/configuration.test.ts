import { expect, test } from 'vitest';
import { nautobotEnvironment, renderConfiguration } from './configuration.js';

test('settings arrive as data, but none turns on metrics or the release check', () => {
  const BANNER_TOP = `it's "quoted"\n\\`;
  const settings = { BANNER_TOP, METRICS_ENABLED: true, INSTALLATION_METRICS_ENABLED: true, RELEASE_CHECK_URL: 'x' };
  const text = renderConfiguration({ postgres: 1, redis: 2 }, settings);
  expect(JSON.parse(JSON.parse(/json\.loads\((.*)\)\)$/m.exec(text)[1]))).toMatchObject({
    BANNER_TOP,
    METRICS_ENABLED: false,
    INSTALLATION_METRICS_ENABLED: false,
    RELEASE_CHECK_URL: '',
  });
});

test("the settings of a developer's own Nautobot are unset", () => {
  const own = { NAUTOBOT_CONFIG: '/own.py', NAUTOBOT_DB_HOST: 'db', OTEL_PYTHON_DJANGO_INSTRUMENT: '1', PATH: '/bin' };
  expect(nautobotEnvironment('/run', own)).toStrictEqual({
    NAUTOBOT_ROOT: '/run',
    NAUTOBOT_CONFIG: '/run/nautobot_config.py',
    NAUTOBOT_DB_HOST: undefined,
    OTEL_PYTHON_DJANGO_INSTRUMENT: undefined,
  });
});
