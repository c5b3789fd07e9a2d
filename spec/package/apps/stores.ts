// Compiled with --strict and run against the installed package.
import assert from 'node:assert/strict';
import { configureStore, createSlice, type PayloadAction } from '@reduxjs/toolkit';
import { castDraft, produce } from 'immer';
import { type AnyShape, Capsule, Circle, type Penetration, Polygon, Region } from 'polygon-algebra';
import { moveAndSlide, Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { computed, reactive, readonly, ref } from 'vue';

const floor = Polygon.rectangle(-50, -10, 100, 10);
const box = Polygon.rectangle(0, -2, 10, 10);
const shapes = {
  box,
  region: new Region([box]),
  circle: new Circle([0, 3], 5),
  capsule: new Capsule([0, 3], [0, 9], 5),
  rounded: box.translate([0, 1]).inflate(1),
};

function tryVue(): void {
  const world = reactive({
    ...shapes,
    scene: Scene.of([{ name: 'floor', shape: floor }]),
    hit: box.separation(floor),
  });
  const all: AnyShape[] = [world.box, world.region, world.circle, world.capsule, world.rounded];
  for (const shape of all) assert.equal(world.scene.separation(shape)?.depth, 2);
  const hit: Penetration | null = world.hit;
  assert.equal(hit?.edge, floor.edges[2]);
  assert.equal(readonly(world).box.vertices.length, 4);

  const piece = ref(box);
  const depth = computed(() => piece.value.collide(floor)?.depth ?? 0);
  assert.equal(depth.value, 2);
  piece.value = piece.value.keepOut(floor);
  assert.equal(depth.value, 0);
  assert.equal(moveAndSlide(piece.value, [3, -1], world.scene).hits[0].item.name, 'floor');

  const mover = ref(new Platformer({ up: '+y', gravity: 1 }));
  const hero = ref(mover.value.spawn(piece.value));
  hero.value = mover.value.step(hero.value, { run: 3 }, world.scene).state;
  assert.equal(hero.value.shape.bounds.minX, 3);
  assert.equal(mover.value.restore(JSON.parse(JSON.stringify(hero.value))).onFloor, true);
}

function tryImmer(): void {
  const before = { ...shapes, floor, scene: Scene.of([floor]), isHit: false };
  const after = produce(before, (draft) => {
    draft.isHit = draft.box.overlaps(draft.floor) && draft.circle.overlaps(draft.region);
    draft.box = castDraft(draft.scene.keepOut(draft.box));
    draft.circle = castDraft(draft.circle.keepOut(draft.floor));
    draft.scene = castDraft(draft.scene.with([draft.box]));
  });
  assert.equal(after.isHit, true);
  assert.equal(after.box.bounds.minY, 0);
  assert.equal(after.scene.size, 2);
  assert.equal(before.box.bounds.minY, -2);
}

function tryRedux(): void {
  const slice = createSlice({
    name: 'plan',
    initialState: { box, floor },
    reducers: {
      dragged(draft, { payload }: PayloadAction<[number, number]>) {
        draft.box = castDraft(draft.box.translate(payload).keepOut(draft.floor));
      },
    },
  });
  const store = configureStore({
    reducer: slice.reducer,
    middleware: (defaults) => defaults({ serializableCheck: false }),
  });
  for (const x of [4, 8]) {
    store.dispatch(slice.actions.dragged([4, -1]));
    // Reading fills the shape's caches, which the store must not take for a mutation.
    assert.equal(store.getState().box.vertices[0].toString(), `Vec2(${x}, 0)`);
  }
}

tryVue();
tryImmer();
tryRedux();
console.log('Shapes, scenes and states work in Vue, immer and Redux Toolkit.');

// A generic function keeps its shape's type, the bare types take any shape, and a typed array is a point.
const nudged = <S extends AnyShape>(shape: S): S =>
  shape.translate(Float32Array.of(1, 0)).rotate(1).scale(2).keepOut(Polygon.regular(3, 1));
const anyScene: Scene = Scene.of([nudged(new Circle([9, 9], 1))]);
assert.equal(anyScene.size, 1);
