import { atValue, type LintRule } from '../../rule.ts';
import { absoluteUrl, completionFix } from './addresses.ts';
import { recordsNamed } from './placed-records.ts';

export const invalidLicense: LintRule = {
  name: 'invalid-license',
  summary: 'A `License` is not a full web address.',
  why: 'The value is the absolute address of an RSL licence document, not the name of a licence. The file is valid either way.',
  example: 'License: /license.xml\n',
  *check(context) {
    for (const line of recordsNamed(context, 'License')) {
      if (absoluteUrl(line.value.text)) continue;
      const fix = completionFix(line, context.options.url);
      yield { severity: 'info', ...atValue(line), code: 'invalid-license', fix };
    }
  },
};
