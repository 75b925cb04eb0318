import type { LintRule } from '../../rule.ts';
import { advertisedSecret } from './advertised-secret.ts';
import { badEscape } from './bad-escape.ts';
import { fullUrl } from './full-url.ts';
import { htmlEntity } from './html-entity.ts';
import { impossiblePath } from './impossible-path.ts';
import { joinedPaths } from './joined-paths.ts';
import { misplacedDollar } from './misplaced-dollar.ts';
import { missingSlash } from './missing-slash.ts';
import { rawNonAscii } from './raw-non-ascii.ts';
import { regexSyntax } from './regex-syntax.ts';
import { slashAfterFile } from './slash-after-file.ts';
import { spaceInPath } from './space-in-path.ts';
import { trailingWildcard } from './trailing-wildcard.ts';
import { unanchoredExtension } from './unanchored-extension.ts';

export const patternRules: readonly LintRule[] = [
  fullUrl,
  regexSyntax,
  missingSlash,
  spaceInPath,
  joinedPaths,
  htmlEntity,
  misplacedDollar,
  badEscape,
  impossiblePath,
  slashAfterFile,
  rawNonAscii,
  advertisedSecret,
  unanchoredExtension,
  trailingWildcard,
];
