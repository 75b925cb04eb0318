import type { Findings } from './findings.ts';
import type { AuditJudge } from './judge.ts';
import type { Plan } from './options.ts';
import type { LiveFile, Requests } from './requests.ts';

/** What each step of an audit works with. */
export interface AuditContext {
  readonly plan: Plan;
  readonly requests: Requests;
  readonly judge: AuditJudge;
  readonly findings: Findings;
  /** The site's live file. */
  readonly main: LiveFile;
}
