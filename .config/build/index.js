// Compiles src/ as `tsc` would, with two changes that keep bundles small. See docs/architecture.md.
import { readFileSync, rmSync } from 'node:fs';
import ts from 'typescript';
import { inlineConstants } from './constants.js';
import { renameProperties, shortNames } from './names.js';

const { options, fileNames, errors } = ts.getParsedCommandLineOfConfigFile('tsconfig.json', {}, ts.sys);
const program = ts.createProgram({ rootNames: fileNames, options, configFileParsingDiagnostics: errors });

const diagnostics = ts.getPreEmitDiagnostics(program);
if (diagnostics.length > 0) {
  console.error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
  process.exit(1);
}

const entries = Object.values(JSON.parse(readFileSync('package.json', 'utf8')).exports)
  .filter(({ types }) => types)
  .map(({ types }) => program.getSourceFile(types.replace('./dist', 'src').replace('.d.ts', '.ts')));

rmSync(options.outDir, { recursive: true, force: true });
program.emit(undefined, undefined, undefined, false, {
  before: [inlineConstants(program), renameProperties(shortNames(program, entries))],
});
