/**
 * Top-down, platformer and crowd movement, as pure functions over immutable state.
 *
 * @packageDocumentation
 * @module polygon-algebra/move
 */
export { type CrowdBody, type CrowdOptions, type CrowdResult, moveCrowd } from './crowd/move-crowd.js';
export { spread, type SpreadBody, type SpreadOptions, type SpreadResult } from './crowd/spread.js';
export { type Hinge, isWall, type LevelItem, type MoveHit } from './world/items.js';
export { moveAndSlide, type MoveOptions, type MoveResult } from './top-down/move-and-slide.js';
export { type MovingItem, patrol } from './world/patrol.js';
export type { PlatformerInput, PlatformerOptions, StepOptions } from './platformer/options.js';
export { Platformer, type StepResult } from './platformer/platformer.js';
export type { PlatformerState } from './platformer/state.js';
export type { Bounce, MoveResponse } from './top-down/response.js';
