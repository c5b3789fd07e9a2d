// Compares the exports with the reports in docs/api-report/. With --update, rewrites the reports.
import { mkdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';

const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const localBuild = process.argv.includes('--update');
mkdirSync('docs/api-report', { recursive: true });

for (const [subpath, { types }] of Object.entries(exports)) {
  if (!types) continue;
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: resolve('package.json'),
    configObject: {
      projectFolder: resolve('.'),
      mainEntryPointFilePath: resolve(types),
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: {
          compilerOptions: { lib: ['ES2022'], types: [], module: 'NodeNext' },
          files: [types],
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: subpath === '.' ? 'core' : subpath.slice(2),
        reportFolder: resolve('docs/api-report'),
        reportTempFolder: resolve('.cache/api-report'),
        includeForgottenExports: subpath === '.',
      },
      // TypeDoc checks the comments.
      messages: {
        extractorMessageReporting: { default: { logLevel: 'none' } },
        tsdocMessageReporting: { default: { logLevel: 'none' } },
        compilerMessageReporting: { default: { logLevel: 'error' } },
      },
    },
  });
  const { succeeded } = Extractor.invoke(config, {
    localBuild,
    messageCallback(message) {
      if (message.logLevel === 'info') message.handled = true;
    },
  });
  if (!succeeded) {
    console.error(`The exports of ${subpath} changed. If that is meant, run: npm run api -- --update`);
    process.exitCode = 1;
  }
}
