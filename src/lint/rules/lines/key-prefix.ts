import { kindOfKey } from '../../../syntax/keys.ts';
import { AGENT, ALLOW, OTHER } from '../../../syntax/scan.ts';
import { insertAt, unsafeFix } from '../../edits.ts';
import { atKey, type LintRule } from '../../rule.ts';
import { hasColon, keyMeantBy } from './known-keys.ts';
import { judged } from './slips.ts';

export const keyPrefix: LintRule = {
  name: 'key-prefix',
  summary: 'Google reads an unknown key as the known one that it starts with.',
  why: 'Google looks only at the start of a key, so `DisallowAITraining: /` is `Disallow: /` to it and blocks the whole site. It is an error if that changes what is blocked. To opt out of AI training, name those crawlers in a group of their own.',
  example: 'User-agent: *\nDisallowAITraining: /\n',
  check: judged(function* (context) {
    for (const line of context.recordLines) {
      const kind = kindOfKey(line.key.text.toLowerCase(), 'prefix');
      if (kind === OTHER || (!hasColon(context.document, line) && !/^[/*]/.test(line.value.text)))
        continue;
      // A slip for a known key was meant to count, and has a rule of its own.
      if (keyMeantBy(line.key.text)) continue;
      const readAs = kind === AGENT ? 'User-agent' : kind === ALLOW ? 'Allow' : 'Disallow';
      yield {
        ...atKey(line),
        code: 'key-prefix',
        values: { key: line.key.text, readAs },
        fix: unsafeFix('Turn the line into a comment', [insertAt(line.key.start, '# ')]),
      };
    }
  }),
};
