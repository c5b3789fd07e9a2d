/**
 * An immutable index that treats many solids as one.
 *
 * @packageDocumentation
 * @module polygon-algebra/scene
 */
export type {
  AnyItem,
  ItemContact,
  ItemDistance,
  ItemEdge,
  ItemGap,
  ItemHit,
  ItemPair,
  ItemPenetration,
  LimitOptions,
  NearestOptions,
  PairOptions,
  QueryOptions,
  SeparationOptions,
} from './items.js';
export { Scene } from './scene.js';
