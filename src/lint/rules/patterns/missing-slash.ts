import { joinedPathsIn } from '../../../analysis/joined-paths.ts';
import type { LintContext } from '../../context.ts';
import type { KeyLine } from '../../document.ts';
import { removeLine, replace, unsafeFix } from '../../edits.ts';
import { type GroupLines, rulesLike } from '../../facts/group-lines.ts';
import { readerOfGroup } from '../../facts/readers.ts';
import { atValue, type Finding, type LintRule } from '../../rule.ts';
import { escaped, judgeMiss } from './miss.ts';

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
      if (EVERYTHING.test(bare)) yield wordForEverything(rule, group, context);
      else if (NOTHING.test(bare)) yield wordForNothing(rule, group);
      else yield pathWithoutSlash(rule, group, context);
    }
  },
};

/** Without the quotes, `^`, `./` and backslashes that come from other languages. */
const bareValueOf = ({ value }: KeyLine): string =>
  value.text
    .replace(/^(["'`])(.*)\1$/, '$2')
    .replace(/^(?:\.{1,2}(?=\/)|\^)/, '')
    .replaceAll('\\', '/');

function pathWithoutSlash(rule: KeyLine, group: GroupLines, context: LintContext): Finding {
  const bare = bareValueOf(rule);
  const [first] = joinedPathsIn(bare) ?? [];
  // One slash before `admin,cart` would give a rule that blocks neither path.
  if (first?.startsWith('/'))
    return {
      ...judgeMiss(context, group, rule, escaped(first)),
      code: 'second-path',
      fix: undefined,
    };
  const path = bare.replace(/^https?:\/\//i, '').replace(HOST, '');
  // An extension or a query can follow any path.
  const start = /^[/*]/.test(path) ? '' : /^[.?&]/.test(path) ? '/*' : '/';
  // Prose is no path, and a host may be another site's.
  const mayBeMeant = /\s|:/.test(bare) || path !== bare;
  const meant = start + escaped(path);
  return { ...judgeMiss(context, group, rule, meant, { mayBeMeant }), code: 'missing-slash' };
}

function wordForEverything(rule: KeyLine, group: GroupLines, context: LintContext): Finding {
  const isAllow = rule.kind === 'allow';
  const reader = readerOfGroup(context, group);
  const isMissed = reader?.decide('/')?.allowed === !isAllow;
  const verdict = isMissed ? { crawler: reader.name, path: '/', isAllowed: !isAllow } : undefined;
  return {
    severity: 'warning',
    ...atValue(rule),
    code: 'word-for-everything',
    values: { text: rule.value.text, isAllow, verdict },
    fix: unsafeFix('Write `/`', [replace(rule.value, '/')]),
  };
}

function wordForNothing(rule: KeyLine, { rules }: GroupLines): Finding {
  const { text } = rule.value;
  const warning = { severity: 'warning', ...atValue(rule) } as const;
  if (rule.kind === 'allow') return { ...warning, code: 'allow-nothing', values: { text } };
  // A group needs one rule to end it, but beside others Yandex reads an empty Disallow as `Allow: /`.
  const endsGroup = rules[0] === rule && rules.every((each) => NOTHING.test(bareValueOf(each)));
  const fix = endsGroup
    ? unsafeFix('Leave the value empty', [
        replace({ start: rule.key.end, end: rule.value.end }, ':'),
      ])
    : unsafeFix('Remove the line', [removeLine(rule)]);
  return { ...warning, code: 'disallow-nothing', values: { text, endsGroup }, fix };
}
