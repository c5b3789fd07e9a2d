const { expect, test } = require('@jest/globals');
const { Polygon } = require('polygon-algebra');
const { union } = require('polygon-algebra/boolean');
const { toGeoJSON } = require('polygon-algebra/geojson');
const { moveAndSlide } = require('polygon-algebra/move');
const { Scene } = require('polygon-algebra/scene');
const { fromSVG } = require('polygon-algebra/svg');
const { loadTiled } = require('polygon-algebra/tiled');

test('every entry point loads and works from CommonJS', () => {
  const box = Polygon.rectangle(0, 0, 10, 10);
  expect(union(box, box.translate([5, 0])).area).toBe(150);
  expect(moveAndSlide(box.translate([20, 0]), [-50, 0], Scene.of([box])).shape.bounds.minX).toBe(10);
  expect(toGeoJSON(box).type).toMatch(/Polygon/);
  expect(fromSVG('<svg><rect width="2" height="3"/></svg>').items[0].shape.area).toBe(6);
  expect(loadTiled).toBeInstanceOf(Function);
});

test('a deep comparison sees the geometry, and not what has been read', () => {
  const [read, fresh] = [1, 2].map(() => Polygon.rectangle(0, 0, 10, 10));
  expect(read.edges).toHaveLength(4);
  expect(read).toStrictEqual(fresh);
  expect(read).not.toEqual(fresh.translate([1, 0]));
});
