import { resolve } from 'node:path';
import { isMapping } from '../../common/is-mapping.ts';
import type { RobotsConfig } from '../../generate/config.ts';
import { projectSite } from '../config.ts';
import { isCode } from '../data-file.ts';
import { warn, write } from '../output.ts';
import { writeFile } from '../write-file.ts';
import { parseYaml } from '../yaml.ts';
import { type Destination, readOutput } from './destination.ts';
import { type Format, printData, withGenerateKey } from './project-file.ts';

export interface ConfigDestination extends Destination {
  /** The project's settings, if the user named them. */
  config?: string;
  format?: Format;
}

/** Where `--from` puts its config. */
interface ConfigFile {
  /** The site that the project's settings give. */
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
  const oldSite = typeof oldData?.site === 'string' ? oldData.site : undefined;

  return {
    projectSite: givesSite ? async () => oldSite : fromSettings,
    async write(config) {
      const text = isSettings
        ? withGenerateKey(old ?? new Uint8Array(), output, config, format)
        : printData(config, format);
      await writeFile(output, text);
      warn(isSettings && old ? `Set "generate" in ${output}` : `Wrote ${output}`);
      const replaced = isSettings ? oldData?.generate : oldData;
      if (isMapping(replaced) && replaced.noindex !== undefined) {
        warn(
          `The old config had noindex: ${JSON.stringify(replaced.noindex)}. A robots.txt file does not hold that, so add it again if you need it.`,
        );
      }
    },
  };
}

/** A file that is not even a config may still be replaced by force. */
function mappingIn(octets: Uint8Array): Record<string, unknown> | undefined {
  try {
    const { data } = parseYaml(octets, '');
    return isMapping(data) ? data : undefined;
  } catch {
    return undefined;
  }
}
