// All that movers know of a scene. Solids go by their ids, so nothing below this needs an item's type.
import type { Colliders } from '../../cspace/colliders.js';
import type { Placed } from '../../geometry/placed.js';
import { describe, finite, isRecord, optionalFunction, readNamed, wrongType } from '../../math/input.js';
import { directionOf, Vec2, vectorOf, type XY } from '../../math/vec2.js';
import type { AnyItem, QueryOptions } from '../../scene/items.js';
import { Scene } from '../../scene/scene.js';
import { Selection } from '../../scene/selection.js';
import { isWall, type LevelItem, type MoveHit } from './items.js';
import { type RigidGroup, STILL } from './rigid-group.js';

/** How a solid takes part in a step. */
export interface Traits {
  /** It is solid from every side. */
  readonly isWall: boolean;
  /** It is solid only from the side `facing`. With none, its walkable faces hold a platformer from above. */
  readonly isOneWay: boolean;
  readonly facing: Vec2 | null;
  readonly isSensor: boolean;
  readonly isLadder: boolean;
}

/** How a solid got to where it stands, per unit of `dt`. `pivot` is where the step ends. */
export interface SolidMotion {
  readonly velocity: Vec2;
  readonly angularVelocity: number;
  readonly pivot: Vec2;
}

/** The solids that a mover may meet. Every trait is read from its item anew in each step. */
export interface World extends Colliders {
  /** The ids, in order, of the solids whose boxes come within `margin` of the subject's. */
  idsAround(subject: Placed, margin: number): number[];
  /** The ids, in order, of the solids that were moving when they were added to the scene. */
  movingIds(): number[];
  readonly hasMoving: boolean;
  shapeOf(id: number): Placed;
  /** Where a solid stands at a time of the step, from 0 to 1. */
  poseAt(id: number, time: number): Placed;
  /** How a solid moves within the step. */
  groupOf(id: number): RigidGroup;
  traitsOf(id: number): Traits;
  /** `null` for a solid that has neither a velocity nor a hinge. */
  motionOf(id: number): SolidMotion | null;
  /** The velocity, per step, of the part of a solid that is at a point. */
  velocityAt(id: number, point: XY): Vec2;
  conveyorSpeedOf(id: number): number;
}

/** A face that a step met. */
export interface SolidHit {
  readonly id: number;
  readonly normal: Vec2;
  readonly point: Vec2;
}

const WALL: Traits = { isWall: true, isOneWay: false, facing: null, isSensor: false, isLadder: false };

function readMotion({ velocity, hinge }: Partial<LevelItem>, name: string): SolidMotion | null {
  const isHinged = hinge !== undefined && hinge !== null;
  if (velocity === undefined && !isHinged) return null;
  if (isHinged && !isRecord(hinge)) throw wrongType(`${name}.hinge`, '{ pivot, angularVelocity }', hinge);
  return {
    velocity: velocity === undefined ? Vec2.ZERO : vectorOf(velocity, `${name}.velocity`),
    pivot: isHinged ? vectorOf(hinge.pivot, `${name}.hinge.pivot`) : Vec2.ZERO,
    angularVelocity: isHinged ? finite(hinge.angularVelocity, `${name}.hinge.angularVelocity`) : 0,
  };
}

function readFacing({ facing }: Partial<LevelItem>, name: string): Vec2 | null {
  return facing === undefined || facing === null ? null : directionOf(facing, `${name}.facing`);
}

function readConveyorSpeed({ conveyorSpeed }: Partial<LevelItem>, name: string): number {
  return finite(conveyorSpeed, `${name}.conveyorSpeed`);
}

/** A step may come upon an item several times, and the caller's test may be costly. */
function askedOnce<Item>(where: (item: Item) => unknown): (item: Item) => boolean {
  const answers = new Map<Item, boolean>();
  return (item) => {
    let answer = answers.get(item);
    if (answer === undefined) answers.set(item, (answer = !!where(item)));
    return answer;
  };
}

/** @internal A scene's items as a world. */
export class SceneWorld<Item extends AnyItem> extends Selection<Item> implements World {
  private readonly scene: Scene<Item>;

  /** It leaves out an item whose shape is the very `body` that moves. */
  constructor(scene: Scene<Item>, where?: QueryOptions<Item>['where'], body?: Placed) {
    if (!(scene instanceof Scene)) throw wrongType('scene', 'a Scene', scene);
    optionalFunction(where, 'where');
    super(scene.list, where && askedOnce(where), body);
    this.scene = scene;
  }

  traitsOf(id: number): Traits {
    const item = this.itemOf(id);
    if (isWall(item)) return WALL;
    const { sensor, oneWay, ladder } = item as Partial<LevelItem>;
    const isOneWay = !sensor && !!oneWay;
    return {
      isWall: false,
      isOneWay,
      facing: isOneWay ? this.read(id, readFacing) : null,
      isSensor: !!sensor,
      isLadder: !!ladder,
    };
  }

  motionOf(id: number): SolidMotion | null {
    return this.read(id, readMotion);
  }

  /** A scene itself stands still. A `PosedWorld` plays its items' motions. */
  groupOf(): RigidGroup {
    return STILL;
  }

  poseAt(id: number): Placed {
    return this.shapeOf(id);
  }

  velocityAt(): Vec2 {
    return Vec2.ZERO;
  }

  conveyorSpeedOf(id: number): number {
    return (this.itemOf(id) as Partial<LevelItem>).conveyorSpeed === undefined
      ? 0
      : this.read(id, readConveyorSpeed);
  }

  hitOf({ id, normal, point }: SolidHit): MoveHit<Item> {
    return { item: this.itemOf(id), normal, point };
  }

  /** All that a step met, and the first meeting with each item. */
  reportOf(log: readonly SolidHit[]): Record<'contacts' | 'hits', MoveHit<Item>[]> {
    const contacts = log.map((met) => this.hitOf(met));
    // The usual steps, on one tile or across two, are spared the cost of a set.
    if (contacts.length < 2 || (contacts.length === 2 && contacts[0].item !== contacts[1].item))
      return { contacts, hits: contacts.slice() };
    const seen = new Set<Item>();
    return { contacts, hits: contacts.filter(({ item }) => seen.size < seen.add(item).size) };
  }

  /** An item, as an error names it. */
  nameOf(id: number): string {
    const item = this.itemOf(id);
    const { name } = item as { name?: unknown };
    return `items[${[...this.scene].indexOf(item)}]${typeof name === 'string' ? ` (${describe(name)})` : ''}`;
  }

  private read<Result>(id: number, reader: (item: Partial<LevelItem>, name: string) => Result): Result {
    return readNamed(this.itemOf(id) as Partial<LevelItem>, reader, () => this.nameOf(id));
  }
}
