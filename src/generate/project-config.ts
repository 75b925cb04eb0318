import { isMapping } from '../common/is-mapping.ts';
import type { RobotsConfig } from './config.ts';
import { refuse } from './findings.ts';
import { checkPlainData } from './plain-data.ts';

/** The contents of `robotskit.config.js`, so that one file serves the commands and the server. */
export interface ProjectConfig {
  readonly $schema?: string | undefined;
  readonly site?: string | undefined;
  readonly lint?: unknown;
  readonly generate: RobotsConfig;
}

export type ServedConfig = RobotsConfig | ProjectConfig;

const isProjectConfig = (given: ServedConfig): given is ProjectConfig =>
  isMapping(given) && 'generate' in given;

export function robotsConfigOf(given: ServedConfig): RobotsConfig {
  if (!isProjectConfig(given)) return given;
  const { $schema, lint, site, generate, ...others } = given;
  const [stray] = Object.keys(others);
  if (stray) refuse([stray], 'beside-generate');
  if (!isMapping(generate)) refuse(['generate'], 'wrong-type', { expected: 'a config object' });
  return withProjectSite(generate, site);
}

/** The project's `site` counts for a config that has none. */
export function withProjectSite(config: RobotsConfig, site: string | undefined): RobotsConfig {
  // The copy of a Promise would be an empty config.
  checkPlainData(config);
  return { ...config, site: config.site ?? site };
}
