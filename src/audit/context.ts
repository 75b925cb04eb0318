import type { Findings } from './findings.ts';
import type { Judge } from './judge.ts';
import type { Plan } from './options.ts';
import type { LiveFile, Requests } from './requests.ts';

/** What each step of an audit works with. */
export interface AuditContext {
  readonly plan: Plan;
  readonly requests: Requests;
  readonly judge: Judge;
  readonly findings: Findings;
  /** The site's live file. */
  readonly main: LiveFile;
}
