import { exampleOf } from '../../facts/example-paths.ts';
import { rulesLike } from '../../facts/group-lines.ts';
import { atValue, type LintRule } from '../../rule.ts';

export const unanchoredExtension: LintRule = {
  name: 'unanchored-extension',
  summary: 'A rule for a file type does not end in `$`.',
  why: '`/*.pdf` matches `.pdf` anywhere, as in `/how-to-make-a-.pdf-form.html`, and `/*.js` also blocks `.json` and `.jsp`. `/*.pdf$` matches only at the end, though it then misses `/a.pdf?v=2`.',
  example: 'User-agent: *\nDisallow: /*.pdf\n',
  *check(context) {
    for (const [rule] of rulesLike(context, /\*\.[a-z][a-z\d]{1,3}$/i)) {
      if (rule.kind !== 'disallow') continue;
      const { text } = rule.value;
      const extension = text.slice(text.lastIndexOf('.'));
      const example = exampleOf(`${text}-guide.html`);
      if (example === undefined) continue;
      const values = { extension, path: example };
      yield { severity: 'info', ...atValue(rule), code: 'unanchored-extension', values, example };
    }
  },
};
