/**
 * Top-down, platformer and crowd movement, as pure functions over immutable state.
 *
 * @packageDocumentation
 * @module polygon-algebra/move
 */
export { type CrowdBody, type CrowdOptions, type CrowdResult, moveCrowd } from './crowd/move-crowd.js';
export { type Hinge, isWall, type LevelItem, type MoveHit } from './items.js';
export { moveAndSlide, type MoveOptions, type MoveResult } from './move-and-slide.js';
export { type MovingItem, patrol } from './patrol.js';
export type { PlatformerInput, PlatformerOptions, StepOptions } from './platformer/options.js';
export { Platformer, type StepResult } from './platformer/platformer.js';
export type { PlatformerState } from './platformer/state.js';
export type { Bounce, MoveResponse } from './response.js';
