// npm run bench -- [workload prefix ...] [--only regex] [--seconds 3]
//
// Times this library beside its peers, interleaved, and checks the answers. Each workload gets a
// fresh process, so that none inherits another's heap or type feedback.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { printArenas } from './arenas.mjs';
import { printCalls } from './calls.mjs';
import { filterShares } from './filter-share.mjs';
import ours from './ours.mjs';
import { interleave } from './timer.mjs';
import { workloads } from './workloads.mjs';

const { values: options, positionals: prefixes } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', default: '' },
    seconds: { type: 'string', default: '3' },
    child: { type: 'string' },
  },
});

async function measure(id) {
  const files = readdirSync(new URL('peers', import.meta.url));
  const peers = (await Promise.all(files.map((file) => import(`./peers/${file}`)))).flatMap(
    (module) => module.default,
  );
  const { kind, make, roundMs, wholeRuns } = workloads[id];
  const data = make();
  const entries = [...peers, ...ours]
    .filter((adapter) => adapter[kind] && new RegExp(options.only).test(adapter.name))
    .map((adapter) => ({ ...adapter, isOurs: ours.includes(adapter), run: adapter[kind](data) }))
    .filter(({ run }) => run);
  const runs = entries.map(({ run }) => run);
  const checks = entries.map(({ run, picksFace }) => {
    const out = new Float64Array(2 * data.ops);
    run(0, data.checked ?? data.ops, out);
    return data.check(out, picksFace);
  });
  if (data.trace) data.trace.isOn = false;
  const timings = interleave(runs, data.ops, { seconds: Number(options.seconds), roundMs, wholeRuns });
  const filtered = filterShares[kind]?.(data);
  return entries.map(({ name, isOurs }, i) => ({ name, isOurs, filtered, ...timings[i], ...checks[i] }));
}

function print(id, rows) {
  const fastestPeer = Math.min(...rows.filter((row) => !row.isOurs).map((row) => row.median));
  console.log(`\n${id} (median ns per operation; lead over the fastest peer)`);
  for (const { name, isOurs, median, verdict, isRight, filtered } of rows) {
    const time = median.toLocaleString('en', { maximumFractionDigits: median < 100 ? 1 : 0 });
    const lead = isOurs ? `${(fastestPeer / median).toFixed(2)}x` : '';
    const share =
      isOurs && filtered !== undefined ? `; a fast path answers ${(100 * filtered).toFixed(1)}%` : '';
    console.log(`  ${name.padEnd(26)}${time.padStart(14)}${lead.padStart(9)}  ${verdict}${share}`);
    if (isOurs && !isRight) process.exitCode = 1;
  }
}

if (options.child) {
  process.send(await measure(options.child), () => process.exit(0));
} else {
  for (const id of Object.keys(workloads)) {
    if (prefixes.length > 0 && !prefixes.some((prefix) => id.startsWith(prefix))) continue;
    const child = fork(fileURLToPath(import.meta.url), [...process.argv.slice(2), '--child', id], {
      execArgv: ['--max-old-space-size=8192', '--no-deprecation'],
    });
    child.on('message', (rows) => print(id, rows));
    const [code] = await once(child, 'close');
    if (code !== 0) {
      console.error(`${id} failed`);
      process.exitCode = 1;
    }
  }
  if (prefixes.length === 0 || prefixes.includes('arenas')) printArenas(Number(options.seconds));
  if (prefixes.length === 0 || prefixes.includes('calls'))
    printCalls(Number(options.seconds), new RegExp(options.only));
  if (prefixes.length === 0 || prefixes.includes('algebra'))
    (await import('./algebra.mjs')).printAlgebra(Number(options.seconds));
}
