import { arena } from './arena.js';
import { Controls } from './controls.js';
import { platformer } from './platformer.js';
import { queries } from './queries.js';
import { terrain } from './terrain.js';
import type { Demo } from './view.js';

const STEP_MS = 1000 / 60;
/** After a pause, as in a hidden tab, the lost time is dropped. */
const MOST_STEPS_IN_FRAME = 4;

const controls = new Controls();
const sectionOf = (name: string): HTMLElement => document.querySelector(`[data-demo="${name}"]`)!;
const demos = new Map<string, Demo>();
for (const [name, make] of Object.entries({ queries, arena, platformer, terrain }))
  demos.set(name, await make(sectionOf(name)));

let current = 'queries';
function show(): void {
  current = demos.has(location.hash.slice(1)) ? location.hash.slice(1) : 'queries';
  for (const name of demos.keys()) {
    sectionOf(name).hidden = name !== current;
    document.querySelector(`nav a[href="#${name}"]`)!.ariaCurrent = String(name === current);
  }
}
addEventListener('hashchange', show);
show();

let clock = performance.now();
function frame(now: number): void {
  const demo = demos.get(current)!;
  for (
    clock = Math.max(clock, now - MOST_STEPS_IN_FRAME * STEP_MS);
    clock + STEP_MS <= now;
    clock += STEP_MS
  ) {
    demo.step(controls);
    controls.endStep();
  }
  demo.draw();
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
