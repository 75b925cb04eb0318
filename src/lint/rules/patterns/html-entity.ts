import { rulesLike } from '../../facts/group-lines.ts';
import type { LintRule } from '../../rule.ts';
import { judgeMiss } from './miss.ts';

export const htmlEntity: LintRule = {
  name: 'html-entity',
  summary: 'A pattern has `&amp;` for `&`.',
  why: 'The address was copied from HTML source. Crawlers request it with a plain `&`, so the rule misses it. It is an error unless another rule covers the page.',
  example: 'User-agent: *\nDisallow: /list?sort=1&amp;page=\n',
  *check(context) {
    for (const [rule, group] of rulesLike(context, /&amp;/)) {
      const { text } = rule.value;
      const meant = text.replace(/&(?:amp;)+/g, '&');
      // Some sites have broken links with the entity in them, and block just those.
      const mayBeMeant = /\*&amp;/.test(text);
      yield { ...judgeMiss(context, group, rule, meant, { mayBeMeant }), code: 'html-entity' };
    }
  },
};
