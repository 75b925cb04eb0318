import { atKey, type LintRule } from '../../rule.ts';
import { recordsNamed } from './placed-records.ts';

export const host: LintRule = {
  name: 'host',
  summary: '`Host` is no longer used.',
  why: 'Yandex read it to choose between mirrors until 2018, and no crawler is known to now. Redirect the mirrors to the main host with a 301.',
  example: 'Host: example.com\n',
  *check(context) {
    for (const [index, line] of recordsNamed(context, 'Host').entries()) {
      const isHostName = /^(?:https?:\/\/)?[^\s/:*]+(?::\d+)?\/?$/i.test(line.value.text);
      const code = index > 0 ? 'repeated-host' : isHostName ? 'host' : 'invalid-host';
      yield { severity: 'info', ...atKey(line), code };
    }
  },
};
