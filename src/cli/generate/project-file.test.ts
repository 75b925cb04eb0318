import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { checkProperty } from '../../../test/property.js';
import { withGenerateKey } from './project-file.ts';

const set = (text, format = 'yaml', config = { a: 1 }) =>
  withGenerateKey(Buffer.from(text), 'f', config, format);

test.for([
  ['', 'generate:\n  a: 1\n'],
  ['# Ours\n', '# Ours\ngenerate:\n  a: 1\n'],
  ["site:   'x' # live\n# End\n", "site:   'x' # live\ngenerate:\n  a: 1\n# End\n"],
  ['generate:\r\nsite: x\r\n', 'generate:\r\n  a: 1\r\nsite: x\r\n'],
  ['generate:\n  b:\n    - 2\n\n# Lint\nlint:\n', 'generate:\n  a: 1\n\n# Lint\nlint:\n'],
  ['generate:\n  b: 2\n# Lint\nlint:\n', 'generate:\n  a: 1\n# Lint\nlint:\n'],
  ['---\n  site: x\n  generate: {b: 2} # old\n', '---\n  site: x\n  generate:\n    a: 1 # old\n'],
  ['{\n\t"site": ["x"]\n}\n', '{\n\t"site": ["x"],\n\t"generate": {\n\t\t"a": 1\n\t}\n}\n'],
  [
    '{\n    "generate": null,\n    "site": "x"\n}',
    '{\n    "generate": {\n        "a": 1\n    },\n    "site": "x"\n}',
  ],
])('%j keeps all else', ([before, after]) => {
  expect(set(before)).toBe(after);
});

test.for([
  ['generate: { b: &b 1 }\nsite: *b', 'cannot be replaced'],
  ['- a', 'does not hold settings'],
  ['site: [', 'f:1: '],
  [Buffer.from('# Caf\xe9\nsite: x', 'latin1'), 'not UTF-8'],
])('%s is left alone', ([before, cause]) => {
  expect(() => set(before)).toThrow(cause);
});

test('JSON stays JSON and YAML stays YAML, with the same other values', () => {
  const value = fc.jsonValue({ maxDepth: 2 }).map((each) => JSON.parse(JSON.stringify(each)));
  const settings = fc.record({ site: value, generate: value, lint: value }, { requiredKeys: [] });
  checkProperty(200, [settings, value, fc.nat(4)], (data, config, indent) => {
    const meant = { ...data, generate: config };
    expect(JSON.parse(set(JSON.stringify(data, null, indent), 'json', config))).toEqual(meant);
    expect(parse(set(stringify(data), 'yaml', config))).toEqual(meant);
  });
});
