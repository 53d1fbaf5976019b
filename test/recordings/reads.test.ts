import { createClient } from 'netbox-ts';
import { afterAll } from 'vitest';
import { readTests } from '../reads/suite.js';
import { openRecording } from './recorder.js';
import { RECORDED } from './recording.js';

const { fetch, close } = await openRecording('reads');
afterAll(close);

readTests(
  (options) => createClient({ url: RECORDED.url, token: RECORDED.token, fetch, retries: 0, ...options }),
  RECORDED.restrictedToken,
);
