import { rulesLike } from '../../facts/group-lines.ts';
import { atValue, type LintRule } from '../../rule.ts';

const SECRET =
  /\w\.(?:sql|dump|bak|pem|sqlite)(?:\.gz|\.zip)?\$?$|\/(?:backup|dump|db)[\w-]{0,30}\.(?:zip|tar|tgz|gz)|\/(?:id_rsa|passwords?\.(?:txt|xlsx?|csv))\$?$|\/(?:top-?)?secrets?(?:[/_-]|$)/i;

export const advertisedSecret: LintRule = {
  name: 'advertised-secret',
  summary: 'A Disallow points at a backup, key or other secret.',
  why: 'Anyone can read robots.txt, and attackers do so first. It protects nothing. Remove the file from the server or put it behind a login, then drop the rule.',
  example: 'User-agent: *\nDisallow: /backup.sql\n',
  *check(context) {
    for (const [rule] of rulesLike(context, SECRET)) {
      // A wildcard gives no address away.
      if (rule.kind !== 'disallow' || rule.value.text.includes('*')) continue;
      const isFile = /\.\w|id_rsa/.test(rule.value.text) && !/secret/i.test(rule.value.text);
      yield { severity: isFile ? 'warning' : 'info', ...atValue(rule), code: 'advertised-secret' };
    }
  },
};
