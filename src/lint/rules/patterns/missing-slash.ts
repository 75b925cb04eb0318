import type { LintContext } from '../../context.ts';
import type { KeyLine } from '../../document.ts';
import { removeLine, replace } from '../../edits.ts';
import { mayCrawl } from '../../facts/example-paths.ts';
import { type GroupLines, rulesLike } from '../../facts/group-lines.ts';
import { readerOfGroup } from '../../facts/readers.ts';
import { type Finding, type LintRule, quoted } from '../../rule.ts';
import { escaped, misfire } from './misfire.ts';

const EVERYTHING = /^(?:all(?: pages| files)?|any|everything|yes|true)$/i;
const NOTHING = /^(?:none|nothing|no|false|null|n\/a|-|)$/i;
/** Endings that no file type has, so that `shop.pl` or `index.php` is never taken for a host. */
const HOST = /^(?:[a-z\d-]+\.)+(?:com|org|net|edu|gov|io|(?:com?|org)\.[a-z]{2})(?=\/|$)/i;

export const missingSlash: LintRule = {
  name: 'missing-slash',
  summary: 'A pattern starts with neither `/` nor `*`.',
  why: 'Every path starts with `/`, so the rule matches nothing, and Lighthouse and Yandex’s validator reject it. It is an error unless another rule covers the page. Words such as `all` and `none` have no meaning either: `/` is everything, and an empty value is nothing.',
  example: 'User-agent: *\nDisallow: admin/\n',
  *check(context) {
    for (const [rule, group] of rulesLike(context, /^(?![/*]|https?:\/\/|www\.)./i)) {
      const bare = bareValueOf(rule);
      if (EVERYTHING.test(bare) || NOTHING.test(bare)) {
        const judge = EVERYTHING.test(bare) ? wordForEverything : wordForNothing;
        yield {
          severity: 'warning',
          line: rule.number,
          span: rule.value,
          ...judge(rule, group, context),
        };
        continue;
      }
      const path = bare.replace(/^https?:\/\//i, '').replace(HOST, '');
      // An extension or a query can follow any path.
      const start = /^[/*]/.test(path) ? '' : /^[.?&]/.test(path) ? '/*' : '/';
      yield misfire(context, group, rule, {
        problem: 'A pattern that does not start with `/` matches nothing',
        meant: start + escaped(path),
        // Prose is no path, and a host may be another site's.
        mayBeMeant: /\s|:/.test(bare) || path !== bare,
      });
    }
  },
};

/** Without the quotes, `^`, `./` and backslashes that come from other languages. */
const bareValueOf = ({ value }: KeyLine): string =>
  value.text
    .replace(/^(["'`])(.*)\1$/, '$2')
    .replace(/^(?:\.{1,2}(?=\/)|\^)/, '')
    .replaceAll('\\', '/');

type Advice = Pick<Finding, 'message' | 'example' | 'fix'>;

const meaningless = ({ value }: KeyLine) =>
  `${quoted(value.text)} has no special meaning, and matches nothing`;

function wordForEverything(rule: KeyLine, group: GroupLines, context: LintContext): Advice {
  const isAllow = rule.kind === 'allow';
  const reader = readerOfGroup(context, group);
  const isMissed = reader?.decide('/')?.allowed === !isAllow;
  const effect = isMissed ? `, so ${reader.name} ${mayCrawl(!isAllow, '/')}` : '';
  return {
    message: `${meaningless(rule)}${effect}. To ${isAllow ? 'allow' : 'block'} the whole site, write \`/\`.`,
    example: isMissed ? '/' : undefined,
    fix: { title: 'Write `/`', isSafe: false, edits: [replace(rule.value, '/')] },
  };
}

function wordForNothing(rule: KeyLine, { rules }: GroupLines): Advice {
  if (rule.kind === 'allow') {
    return { message: `${meaningless(rule)}. To block the whole site, write \`Disallow: /\`.` };
  }
  // A group needs one rule to end it, but beside others Yandex reads an empty Disallow as `Allow: /`.
  const isNeeded = rules[0] === rule && rules.every((each) => NOTHING.test(bareValueOf(each)));
  const title = isNeeded ? 'Leave the value empty' : 'Remove the line';
  const edit = isNeeded
    ? replace({ start: rule.key.end, end: rule.value.end }, ':')
    : removeLine(rule);
  return {
    message: `${meaningless(rule)}, but validators reject it. ${title}.`,
    fix: { title, isSafe: false, edits: [edit] },
  };
}
