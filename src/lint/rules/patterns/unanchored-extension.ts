import { exampleOf } from '../../facts/example-paths.ts';
import { rulesLike } from '../../facts/group-lines.ts';
import { type LintRule, quoted } from '../../rule.ts';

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
      yield {
        severity: 'info',
        line: rule.number,
        span: rule.value,
        message: `This matches ${quoted(extension)} in the middle of a URL too, as in ${quoted(example)}. To match only at the end, add \`$\`.`,
        example,
      };
    }
  },
};
