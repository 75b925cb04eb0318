import { rulesLike } from '../../facts/group-lines.ts';
import type { LintRule } from '../../rule.ts';
import { judgeMiss } from './miss.ts';

const FILE_AND_SLASH = /\w\.(?:html?|aspx?|jsp|php|cfm|pdf|xml|txt)\/$/i;

export const slashAfterFile: LintRule = {
  name: 'slash-after-file',
  summary: 'A file name is followed by `/`.',
  why: '`/page.html/` does not match `/page.html`. Drop the slash, unless the site has addresses that go on after the file name.',
  example: 'User-agent: *\nDisallow: /checkout.html/\n',
  *check(context) {
    for (const [rule, group] of rulesLike(context, FILE_AND_SLASH)) {
      // Many PHP sites route by what follows the front script.
      if (/[/*](?:index|app|app_dev)\.php\/$/.test(rule.value.text)) continue;
      const miss = judgeMiss(context, group, rule, rule.value.text.slice(0, -1), {
        mayBeMeant: true,
      });
      if (miss.severity !== 'info') yield { ...miss, code: 'slash-after-file' };
    }
  },
};
