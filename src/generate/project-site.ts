import type { RobotsConfig } from './config.ts';
import { checkPlainData } from './plain-data.ts';

/** The project's `site` counts for a config that has none. */
export function withProjectSite(config: RobotsConfig, site: string | undefined): RobotsConfig {
  // The copy of a Promise would be an empty config.
  checkPlainData(config);
  return { ...config, site: config.site ?? site };
}
