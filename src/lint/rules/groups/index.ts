import type { LintRule } from '../../rule.ts';
import { agentList } from './agent-list.ts';
import { agentNameCut } from './agent-name-cut.ts';
import { blankLineInGroup } from './blank-line-in-group.ts';
import { emptyAgent } from './empty-agent.ts';
import { fusedGroups } from './fused-groups.ts';
import { groupWithoutRules } from './group-without-rules.ts';
import { misspeltCrawler } from './misspelt-crawler.ts';
import { noStarGroup } from './no-star-group.ts';
import { productName } from './product-name.ts';
import { repeatedStarGroup } from './repeated-star-group.ts';
import { retiredCrawler } from './retired-crawler.ts';
import { ruleOutsideGroup } from './rule-outside-group.ts';
import { rulesNotInherited } from './rules-not-inherited.ts';

export const groupRules: readonly LintRule[] = [
  ruleOutsideGroup,
  emptyAgent,
  agentList,
  misspeltCrawler,
  productName,
  agentNameCut,
  fusedGroups,
  repeatedStarGroup,
  groupWithoutRules,
  rulesNotInherited,
  retiredCrawler,
  noStarGroup,
  blankLineInGroup,
];
