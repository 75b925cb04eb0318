import { expect, test } from 'vitest';
import { isUnpublicHost } from './addresses.ts';

test.each([
  'localhost',
  'localhost.',
  'shop.localhost',
  'web',
  'shop.local',
  'shop.test',
  'shop.ddev.site',
  '127.0.0.1',
  '0.0.0.0',
  '10.1.2.3',
  '172.20.0.2',
  '192.168.1.5',
  '[::1]',
  '[fd00::1]',
  '[::ffff:a00:1]',
  'staging.example.com',
  'www.staging2.example.co.uk',
  'shop-staging.example.com',
  'dev.example.com',
  'www-test.example.com',
])('%s is not public', (host) => {
  expect(isUnpublicHost(host)).toBe(true);
});

test.each([
  'example.com',
  'cdn.example.com',
  '172.32.0.1',
  '[2606:4700::1]',
  'dev.to',
  'web.dev',
  'www.test.de',
  'www.stage.co.uk',
  'home-staging.com',
  'developer.example.com',
  'speed-test.example.com',
  'localhost.example.com',
])('%s is public', (host) => {
  expect(isUnpublicHost(host)).toBe(false);
});
