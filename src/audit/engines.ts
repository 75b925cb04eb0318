import { profileOf } from '../crawlers/agent.ts';
import { MAIN_CRAWLERS } from '../crawlers/main-crawlers.ts';

export const isSearchEngine = (agent: string): boolean =>
  profileOf(agent).crawler?.purposes.includes('search') ?? false;

/** A headline names each of these that loses URLs. */
export const mainSearchEngines = (): string[] => MAIN_CRAWLERS.filter(isSearchEngine);
