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
  ItemHit,
  ItemPair,
  ItemPenetration,
  PairOptions,
  QueryOptions,
  SceneItem,
} from './items.js';
export { Scene } from './scene.js';
