import type { PresetName } from '../../../../src/generate/config.ts';

type ListField = 'folders' | 'fileTypes' | 'queries' | 'exceptions' | 'only' | 'sitemaps';
export type TextField = ListField | 'site';
export type AiPurpose = 'ai-training' | 'ai-search' | 'ai-user';

/** The form as it was typed. A purpose is `true` if its crawlers are shut out. */
export type Answers = Readonly<
  Record<TextField, string> & Record<AiPurpose, boolean> & { start: PresetName }
>;

export const AI_PURPOSES: readonly AiPurpose[] = ['ai-training', 'ai-search', 'ai-user'];

export const NO_ANSWERS: Answers = {
  site: '',
  start: 'open',
  folders: '',
  fileTypes: '',
  queries: '',
  exceptions: '',
  only: '',
  sitemaps: '',
  'ai-training': false,
  'ai-search': false,
  'ai-user': false,
};
