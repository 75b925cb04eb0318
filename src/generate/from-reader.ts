import { Budget } from '../analysis/budget.ts';
import { joinedPathsIn } from '../analysis/joined-paths.ts';
import { dialects } from '../crawlers/dialects.ts';
import { Document, type DocumentLine, type KeyLine } from '../lint/document.ts';
import { groupStartsIn, recordStartsIn, sourceOf } from '../match/internal.ts';
import type { Robots } from '../match/robots.ts';
import { type RobotsRecord, readRecord } from '../syntax/records.ts';
import type { Source } from '../syntax/source.ts';
import type { CommentedPath, RobotsConfig, RuleOrder } from './config.ts';
import { findingAt, refusalOf, refuse } from './findings.ts';
import { PendingComments } from './from-comments.ts';
import { refuseOtherContent } from './from-kind.ts';
import { agentsOf, asOneValue, FILE_SETTINGS, patternOfLine, settingOf } from './from-lines.ts';
import { fileRecordLines, type OutputLine } from './record-lines.ts';
import { orderOfFile } from './rule-order.ts';
import { patternValue } from './values.ts';

/** A line of the file that is not in the config. */
export interface LeftOut {
  readonly line: number;
  readonly text: string;
  readonly reason: string;
}

/** Values by key. A key with one value is written without a list. */
class Lists<Value = string> extends Map<string, [Value, ...Value[]]> {
  add(key: string, value: Value): void {
    if (!this.get(key)?.push(value)) this.set(key, [value]);
  }

  toObject(): Record<string, Value | Value[]> {
    return Object.fromEntries(
      [...this].map(([key, values]) => [key, values.length > 1 ? values : values[0]]),
    );
  }
}

/** The Allow and Disallow lines of one group. */
class GroupRules extends Lists<string | CommentedPath> {
  private readonly inFileOrder: OutputLine[] = [];
  private stated: { order?: RuleOrder } | undefined;

  addRule(kind: 'allow' | 'disallow', path: string, comments: string[]): void {
    const comment = comments.length > 1 ? comments : comments[0];
    this.add(kind, comment === undefined ? path : { comment, path });
    const value = patternValue({ value: path, place: [] }, undefined);
    this.inFileOrder.push({ key: kind === 'allow' ? 'Allow' : 'Disallow', value, place: [] });
  }

  /** The setting `order`, if the rules need it. It is worked out once for all sections that merge. */
  orderSetting(budget: Budget): { order?: RuleOrder } {
    if (this.stated) return this.stated;
    const order = orderOfFile(this.inFileOrder, budget);
    this.stated = order ? { order } : {};
    return this.stated;
  }
}

/** The top of the file, or User-agent lines that stand together, and the records below them. */
class Section {
  readonly agents: string[] = [];
  readonly comments = new Lists();
  readonly records = new Lists();
  readonly other = new Lists();
  /** Sections with no rule between them merge, and share this. */
  readonly rules: GroupRules;
  crawlDelay: number | undefined;

  constructor(rules = new GroupRules()) {
    this.rules = rules;
  }

  addComments(comments: readonly string[]): void {
    for (const comment of comments) this.comments.add('comment', comment);
  }

  get settings() {
    return {
      ...(this.crawlDelay !== undefined && { crawlDelay: this.crawlDelay }),
      ...this.records.toObject(),
      ...(this.other.size > 0 && { other: this.other.toObject() }),
    };
  }
}

/** Reads a whole file into a config that the generator accepts. */
export class ConfigReader {
  readonly leftOut: LeftOut[] = [];
  private readonly source: Source;
  private readonly document: Document;
  private readonly site: string | undefined;
  private readonly top = new Section();
  private readonly sections: Section[] = [];
  private current = this.top;
  private readonly groupStarts: ReadonlySet<number>;
  private readonly sectionStarts: ReadonlySet<number>;
  /** Whether a line of a group has come since the last empty line. */
  private isInGroupParagraph = false;
  private readonly comments: PendingComments;
  private readonly linesWithJoinedPaths: number[] = [];

  constructor(robots: Robots, site: string | undefined) {
    const file = sourceOf(robots);
    this.groupStarts = groupStartsIn(robots, dialects.rfc);
    this.sectionStarts = recordStartsIn(robots, dialects.rfc);
    this.source = file.fromUtf16 ?? file;
    this.document = new Document(file);
    this.site = site;
    this.comments = new PendingComments(this.document);
    refuseOtherContent(file, this.document);
    for (const line of this.document.lines) {
      const reason = refusalOf(() => this.read(line))?.message;
      if (reason === undefined) continue;
      this.leftOut.push({ line: line.number, text: this.document.textOf(line).trim(), reason });
      this.moveComments();
    }
    this.endParagraph();
    this.moveComments(this.top);
    if (file.truncated) {
      const reason = findingAt([], 'past-size-limit').message;
      this.leftOut.push({ line: this.document.lines.length + 1, text: '…', reason });
    }
  }

  get config(): RobotsConfig {
    const sections = this.sections.filter(({ agents }) => agents.length > 0);
    const starDisallows = sections.some(
      ({ agents, rules }) => agents.includes('*') && rules.has('disallow'),
    );
    const budget = new Budget();
    const rules = sections.map(({ comments, agents, rules, settings }) => ({
      ...comments.toObject(),
      userAgent: agents.length > 1 ? agents : agents.join(),
      ...(starDisallows && agents.some((agent) => agent !== '*') && { inherit: false }),
      ...rules.orderSetting(budget),
      ...rules.toObject(),
      ...settings,
    }));
    return {
      ...(this.site !== undefined && { site: this.site }),
      ...this.top.comments.toObject(),
      rules,
      ...this.top.settings,
    };
  }

  /** What happened to comments that could not be kept just as they were, and which values look wrong. */
  get notes(): string[] {
    const notes = [
      ['comments-not-utf8', this.comments.notUtf8],
      ['comments-moved', this.comments.moved],
      ['joined-paths-kept', this.linesWithJoinedPaths],
    ] as const;
    return notes.flatMap(([code, lines]) =>
      lines.length > 0 ? findingAt([], code, { lines }).message : [],
    );
  }

  private read(line: DocumentLine): void {
    this.comments.read(line);
    if (!('key' in line)) {
      if (line.kind === 'junk') refuse([], 'unread-line');
      if (!line.comment) this.endParagraph();
    } else if (line.kind === 'agent') this.readAgent(line);
    else if (line.kind !== 'record') this.readRule(line);
    else {
      const record = readRecord(this.source, line.number - 1, dialects.rfc);
      if (record) this.readRecord(record);
    }
    if ('key' in line) this.isInGroupParagraph = this.current !== this.top;
  }

  /** Comments that end a group's paragraph, often rules that were switched off, are not about the next. */
  private endParagraph(): void {
    if (this.current === this.top) this.top.addComments(this.comments.take());
    else if (this.isInGroupParagraph) this.moveComments();
    this.isInGroupParagraph = false;
  }

  private readAgent(line: KeyLine): void {
    const isFirst = this.sectionStarts.has(line.number);
    if (isFirst) {
      this.current = new Section(
        this.groupStarts.has(line.number) ? undefined : this.current.rules,
      );
      this.sections.push(this.current);
    }
    for (const name of agentsOf(line)) this.current.agents.push(name);
    this.current.addComments(isFirst ? this.comments.take() : this.comments.takeMoved());
  }

  private readRule(line: KeyLine): void {
    // The generator writes an empty Disallow where a group needs one.
    if (line.value.text === '') {
      this.moveComments();
      return;
    }
    const lastNamed = this.sections.findLast(({ agents }) => agents.length > 0);
    if (lastNamed?.rules !== this.current.rules) refuse([], 'outside-group');
    const kind = line.kind === 'allow' ? 'allow' : 'disallow';
    this.current.rules.addRule(kind, patternOfLine(line, this.document), this.comments.take());
    if (joinedPathsIn(line.value.text)) this.linesWithJoinedPaths.push(line.number);
  }

  private readRecord(record: RobotsRecord): void {
    const { key, value } = record;
    if (value.includes('\ufffd')) refuse([], 'not-utf8');
    const fileSetting = FILE_SETTINGS[record.type];
    if (fileSetting) {
      if (fileSetting === 'host' && this.top.records.has('host')) refuse([], 'second-host');
      const written = fileSetting === 'sitemap' ? asOneValue(value) : value;
      fileRecordLines({ [fileSetting]: written }, this.site);
      this.top.records.add(fileSetting, written);
      if (fileSetting === 'sitemap' && joinedPathsIn(value))
        this.linesWithJoinedPaths.push(record.line);
      this.moveComments(this.top);
      return;
    }
    const section = this.current;
    const isInGroup = section !== this.top;
    if (isInGroup && section.agents.length === 0) refuse([], 'outside-group');
    const isFirstDelay = record.type === 'crawl-delay' && section.crawlDelay === undefined;
    // The setting writes nothing for 0, as in Next.js.
    if (isInGroup && isFirstDelay && record.seconds >= 0.001 && record.seconds <= 1e9) {
      section.crawlDelay = record.seconds;
    } else {
      const setting = settingOf(record, isInGroup, this.site);
      if (setting === 'other') section.other.add(key, value);
      else section.records.add(setting, value);
    }
    this.moveComments();
  }

  /** For comments on a line that cannot carry them. Left pending, they would seem to be about the next. */
  private moveComments(section = this.current): void {
    const isWritten = section.agents.length > 0;
    (isWritten ? section : this.top).addComments(this.comments.takeMoved());
  }
}
