import { arena } from './arena.js';
import { Controls } from './controls.js';
import { crowd } from './crowd.js';
import { flipper } from './flipper.js';
import { knife } from './knife.js';
import { planet } from './planet.js';
import { platformer } from './platformer.js';
import { queries } from './queries.js';
import { room } from './room.js';
import { terrain } from './terrain.js';
import type { Demo } from './view.js';

const STEP_MS = 1000 / 60;
/** After a pause, as in a hidden tab, the lost time is dropped. */
const MAX_STEPS_IN_FRAME = 4;
const MAKERS = { queries, arena, crowd, platformer, planet, flipper, terrain, knife, room };

const controls = new Controls();
const sectionOf = (name: string): HTMLElement => document.querySelector(`[data-demo="${name}"]`)!;
const running = new Map<string, Demo>();

/** A demo that throws says so and stops. The others go on. */
function stop(name: string, error: unknown): void {
  running.delete(name);
  sectionOf(name).querySelector('output')!.value = `This demo has stopped: ${String(error)}`;
  reportError(error);
}

for (const [name, make] of Object.entries(MAKERS)) {
  try {
    running.set(name, await make(sectionOf(name)));
  } catch (error) {
    stop(name, error);
  }
}

let current = 'queries';
function show(): void {
  current = Object.hasOwn(MAKERS, location.hash.slice(1)) ? location.hash.slice(1) : 'queries';
  for (const name of Object.keys(MAKERS)) {
    sectionOf(name).hidden = name !== current;
    document.querySelector(`nav a[href="#${name}"]`)!.ariaCurrent = String(name === current);
  }
}
addEventListener('hashchange', show);
show();

let clock = performance.now();
function frame(now: number): void {
  requestAnimationFrame(frame);
  const demo = running.get(current);
  try {
    for (
      clock = Math.max(clock, now - MAX_STEPS_IN_FRAME * STEP_MS);
      clock + STEP_MS <= now;
      clock += STEP_MS
    ) {
      demo?.step(controls);
      controls.endStep();
    }
    demo?.draw();
  } catch (error) {
    stop(current, error);
  }
}
requestAnimationFrame(frame);
