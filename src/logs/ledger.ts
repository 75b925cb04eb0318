import { type CompiledRule, ruleLineOf } from '../match/internal.ts';
import type { Robots } from '../match/robots.ts';
import { pathOf, plainPathOf, scopeOf } from '../match/scope.ts';
import { UrlError } from '../match/url.ts';
import { excerpt } from './excerpt.ts';
import type { LoggedRequest } from './format.ts';
import { Hosts } from './hosts.ts';
import { type LogFinding, logFinding } from './messages.ts';
import {
  isoTime,
  type LineCounts,
  type LogExample,
  type RuleHits,
  type UnreadableLine,
} from './report.ts';
import { addExample, newBudget, wantsExample } from './tally.ts';
import { type Visitor, Visitors } from './visitors.ts';

const MAX_UNREADABLE_OF_FILE = 10;
const MAX_SHOWN_BYTES = 300;
const ANY_SITE = scopeOf(undefined);

export interface ReplayOptions {
  /** Today's file. */
  readonly robots: Robots;
  /** A file to compare with it. */
  readonly draft?: Robots | undefined;
  /** Only these crawlers. Default: all. */
  readonly agents?: readonly string[] | undefined;
  /** The site that the file is for, such as `https://example.com`. Other hosts are left out. */
  readonly site?: string | undefined;
}

/** Bytes are escaped one by one, since they need not be UTF-8. */
const percentEncoded = (target: string) =>
  target.replace(
    /[^!-~]/g,
    (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
  );

/** Judges and counts requests, one at a time. */
export class Ledger {
  readonly lines: LineCounts = {
    crawlers: 0,
    otherCrawlers: 0,
    browsers: 0,
    noUserAgent: 0,
    noUrl: 0,
    otherHosts: 0,
    unreadable: 0,
  };
  readonly unreadable: UnreadableLine[] = [];
  readonly hitsByLine = new Map<number, RuleHits>();
  readonly budget = newBudget();
  readonly hosts: Hosts;
  readonly visitors: Visitors;
  from = Number.POSITIVE_INFINITY;
  to = Number.NEGATIVE_INFINITY;
  /** The number of the line that is being read. */
  line = 0;
  private file = '';
  private unreadableOfFile = 0;

  constructor({ robots, draft, agents, site }: ReplayOptions) {
    this.hosts = new Hosts(site);
    this.visitors = new Visitors(robots, draft, agents, this.budget);
    for (const rule of robots.groups.flatMap(({ rules }) => rules)) {
      if (rule.pattern !== '') this.hitsByLine.set(rule.line, { ...rule, hits: 0 });
    }
  }

  startFile(name: string): void {
    this.file = name;
    this.line = 0;
    this.unreadableOfFile = 0;
  }

  addUnreadable(text: string, problem: LogFinding): void {
    this.lines.unreadable++;
    if (++this.unreadableOfFile > MAX_UNREADABLE_OF_FILE) return;
    const { file, line } = this;
    const { code, message } = /\r[^\r]/.test(text) ? logFinding('bare-carriage-return') : problem;
    const start = excerpt(text, MAX_SHOWN_BYTES);
    this.unreadable.push({ file, line, code, problem: message, text: start });
  }

  /** Gives the problem, if the request cannot be judged. */
  add(request: LoggedRequest): LogFinding | undefined {
    const { lines, hosts } = this;
    const { target, time } = request;
    if (!hosts.covers(request)) return void lines.otherHosts++;
    if (time < this.from) this.from = time;
    if (time > this.to) this.to = time;
    if (target === undefined) return void lines.noUrl++;
    const visitor = this.visitors.of(request.userAgent);
    if (typeof visitor === 'string') return void lines[visitor]++;
    if (target[0] !== '/' && !hosts.coversUrl(target, request)) return void lines.otherHosts++;
    let path = target;
    try {
      if (target[0] !== '/' || !plainPathOf(target, ANY_SITE)) {
        path = pathOf(percentEncoded(target), ANY_SITE, visitor.profile.dialect);
      }
    } catch (error) {
      if (!(error instanceof UrlError)) throw error;
      return logFinding(
        error.code === 'url-too-long' ? 'logged-url-too-long' : 'logged-url-invalid',
      );
    }
    lines.crawlers++;
    this.judge(visitor, path, request);
    return undefined;
  }

  private judge({ today, draft, tally }: Visitor, path: string, request: LoggedRequest): void {
    tally.requests++;
    if (path === '/robots.txt' || path.startsWith('/robots.txt?')) {
      tally.robotsTxt++;
      return;
    }
    tally.timeline?.add(request.time);
    const rule = today.decide(path);
    const allowed = rule.allow;
    this.countHit(rule);
    if (!allowed && wantsExample(tally.examples, ++tally.broke)) {
      addExample(tally.examples, this.example(path, request, rule));
    }

    if (!draft) return;
    const draftRule = draft.decide(path);
    if (draftRule.allow === allowed) return;
    const change = allowed
      ? tally.addChange('cut-off', draftRule)
      : tally.addChange('opened', rule);
    if (change && wantsExample(change.examples, change.requests)) {
      addExample(change.examples, this.example(path, request, draftRule));
    }
  }

  private countHit(rule: CompiledRule): void {
    const { line } = rule;
    if (line === 0) return;
    const known = this.hitsByLine.get(line);
    if (known) known.hits++;
    // Some dialects find a rule on a line where RFC 9309 finds none.
    else this.hitsByLine.set(line, { ...ruleLineOf(rule), hits: 1 });
  }

  private example(path: string, request: LoggedRequest, rule: CompiledRule): LogExample {
    return {
      url: excerpt(path, MAX_SHOWN_BYTES),
      time: isoTime(request.time),
      status: request.status ? Number(request.status) : null,
      file: this.file,
      line: this.line,
      rule: rule.line > 0 ? ruleLineOf(rule) : null,
    };
  }
}
