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
  ItemEdgeContact,
  ItemGap,
  ItemHit,
  ItemPair,
  ItemPenetration,
  LimitOptions,
  PairOptions,
  QueryOptions,
  SceneItem,
  SeparationOptions,
} from './items.js';
export { Scene } from './scene.js';
