import { isMapping } from '../../common/is-mapping.ts';
import { ConfigError, type RobotsConfig } from '../config.ts';
import { withProjectSite } from '../project-site.ts';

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
  if (stray) throw new ConfigError(stray, 'it does nothing beside "generate". Move it inside.');
  if (!isMapping(generate)) throw new ConfigError('generate', 'expected a config object.');
  return withProjectSite(generate, site);
}
