import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isMapping } from '../../common/is-mapping.ts';
import { listed } from '../../common/words.ts';
import type { RobotsConfig } from '../../generate/config.ts';
import { refusalOf } from '../../generate/findings.ts';
import { generate } from '../../generate/generate.ts';
import { siteOfConfig } from '../../generate/values.ts';
import { projectSite } from '../config.ts';
import { isCode } from '../data-file.ts';
import { warn } from '../messages.ts';
import { write } from '../output.ts';
import { writeFile } from '../write-file.ts';
import { type Destination, MAX_LINES_NAMED, readOutput } from './destination.ts';
import { type Format, mappingIn, printData, withGenerateKey } from './project-file.ts';

export interface ConfigDestination extends Destination {
  /** The project's settings, if the user named them. */
  config?: string;
  format?: Format;
  site?: string;
}

/** Where `--from` puts its config. */
interface ConfigFile {
  /** The site that the old config or the project's settings give. */
  projectSite(): Promise<string | undefined>;
  write(config: RobotsConfig): Promise<void>;
}

export async function openConfigFile(options: ConfigDestination): Promise<ConfigFile> {
  const { output, force, format = /\.json$/i.test(output ?? '') ? 'json' : 'yaml' } = options;
  const fromSettings = () => projectSite(options.config);
  if (output === undefined) {
    return { projectSite: fromSettings, write: (config) => write(printData(config, format)) };
  }
  if (isCode(output) || /\.txt$/i.test(output)) {
    throw new Error('--from writes a config, so give -o a name that ends in .yaml or .json.');
  }
  const old = await readOutput(output);
  // A file that is not even a config may still be replaced by force.
  const oldData = old && mappingIn(old);
  const isNamedSettings = resolve(options.config ?? '') === resolve(output);
  const isSettings =
    isNamedSettings ||
    /(?:^|[\\/])robotskit\.config\./i.test(output) ||
    ['generate', 'lint'].some((key) => oldData && key in oldData);
  if (old && !force) {
    const advice = isSettings ? 'set its "generate" key and keep the rest' : 'replace it';
    throw new Error(`${output} exists. To ${advice}, use --force.`);
  }
  // Reading the settings as an input would forbid writing them.
  const givesSite = isSettings && (isNamedSettings || (old && options.config === undefined));
  const oldConfig = isSettings ? oldData?.generate : oldData;
  const replaced = isMapping(oldConfig) ? oldConfig : {};
  const oldSite = siteIn(replaced) ?? (givesSite ? siteIn(oldData) : undefined);

  return {
    projectSite: givesSite || oldSite ? async () => oldSite : fromSettings,
    async write(converted) {
      const config = withKeysKept(converted, replaced, options.site);
      const text = isSettings
        ? withGenerateKey(old ?? new Uint8Array(), output, config, format)
        : printData(config, format);
      await writeFile(output, text);
      warn(isSettings && old ? `Set "generate" in ${output}` : `Wrote ${output}`);
      reportLostKeys(replaced, config);
    },
  };
}

type Data = Record<string, unknown>;

function siteIn({ site }: Data = {}): string | undefined {
  return typeof site === 'string' && !refusalOf(() => siteOfConfig({ site })) ? site : undefined;
}

/** A robots.txt file says nothing of `$schema` and `site`, so the old ones stay as they were written. */
function withKeysKept(config: RobotsConfig, old: Data, typedSite?: string): RobotsConfig {
  const kept = typeof old.$schema === 'string' ? { $schema: old.$schema, ...config } : config;
  const site = siteIn(old);
  if (site === undefined || typedSite !== undefined) return kept;
  // Relative sitemaps start from the site, and the config must still give the file that was proved.
  const withSite = { ...kept, site };
  return generate(withSite).text === generate(kept).text ? withSite : kept;
}

function reportLostKeys({ rules, noindex, ...others }: Data, config: RobotsConfig): void {
  const now = new Map(Object.entries(config));
  const lost = Object.keys(others).filter((key) => !isDeepStrictEqual(others[key], now.get(key)));
  if (lost.length > 0) {
    warn(`These keys of the old config were dropped or changed: ${listed(lost, MAX_LINES_NAMED)}.`);
  }
  if (noindex !== undefined) {
    warn(
      `The old config had noindex: ${JSON.stringify(noindex)}. A robots.txt file does not hold that, so add it again if you need it.`,
    );
  }
}
