import { readCleanParam } from '../../../syntax/record-values.ts';
import type { KeyLine } from '../../document.ts';
import type { Coded } from '../../messages.ts';
import { atValue, type LintRule } from '../../rule.ts';
import { recordsNamed } from './placed-records.ts';

const MAX_CHARACTERS = 500;

export const invalidCleanParam: LintRule = {
  name: 'invalid-clean-param',
  summary: 'A `Clean-param` is not in the form that Yandex accepts.',
  why: 'The value is parameter names joined by `&`, then perhaps a space and a path. The path may hold only letters, digits and `. - / * _`. The line may have 500 characters.',
  example: 'Clean-param: utm_source, utm_medium\n',
  *check(context) {
    for (const line of recordsNamed(context, 'Clean-param')) {
      const mistake = mistakeInCleanParam(line);
      if (mistake) yield { severity: 'warning', ...atValue(line), ...mistake };
    }
  },
};

function mistakeInCleanParam({ key, value }: KeyLine): Coded | undefined {
  if (`${key.text}: ${value.text}`.length > MAX_CHARACTERS)
    return { code: 'clean-param-length', values: { limit: MAX_CHARACTERS } };
  const [names = '', path = '', ...rest] = value.text.split(/\s+/);
  if (!readCleanParam(names) || names.includes(',')) return { code: 'clean-param-names' };
  if (rest.length > 0) return { code: 'clean-param-paths' };
  return readCleanParam(value.text) ? undefined : { code: 'clean-param-path', values: { path } };
}
