import { expect, test } from 'vitest';
import { findings } from '../../../../test/lint.js';

const found = (value) => findings('joined-paths', `User-agent: *\nDisallow: ${value}\n`);

test.each(['/a/,/b/', '/a/;/b/', '/a/|/b/', '/{a,b}/'])('reports and splits %s', (value) => {
  expect(found(value)).toMatchObject([
    { severity: 'warning', marked: value, fixed: 'User-agent: *\nDisallow: /a/\nDisallow: /b/\n' },
  ]);
});

test.each(['/a/,b/', '/,/a'])('reports %s without a fix', (value) => {
  expect(found(value)).toMatchObject([{ line: 2, fixed: undefined }]);
});

test.each(['/a,b', '/*;jsessionid=', '/*,*'])('passes %s', (value) => {
  expect(found(value)).toEqual([]);
});

test.each(['/a/, /b/', '/(a|b)/'])('leaves %s to the rule that explains it', (value) => {
  expect(found(value)).toEqual([]);
});
