// The algebra beside clipper2-wasm, which is the C++ Clipper2. Each side starts from its own shapes, and ends with the
// area of its result. The rows on real outlines need POLYGON_ALGEBRA_DATA.
import { readFileSync } from 'node:fs';
import loadClipper from 'clipper2-wasm/dist/es/clipper2z.js';
import { difference, intersection, minkowskiSum, offset, union } from '../../dist/boolean/index.js';
import { Polygon } from '../../dist/index.js';
import { fromGeoJSON } from '../../dist/io/geojson/index.js';
import { tiles, times } from './shapes.mjs';
import { interleave } from './timer.mjs';

const clipper = await loadClipper({
  wasmBinary: readFileSync(new URL(import.meta.resolve('clipper2-wasm/dist/es/clipper2z.wasm'))),
});
const { NonZero } = clipper.FillRule;
const DECIMALS = 6;

const toPath = ({ vertices }) => clipper.MakePathD(vertices.flatMap(({ x, y }) => [x, y]));

function toPaths(shapes) {
  const paths = new clipper.PathsD();
  for (const loop of shapes.flatMap((shape) => shape.loops ?? shape)) paths.push_back(toPath(loop));
  return paths;
}

/** The area of a result in the peer's memory, which is then freed. */
function takeArea(paths) {
  const area = clipper.AreaPathsD(paths);
  paths.delete();
  return area;
}

const PEER_NAMES = { union: 'UnionD', intersection: 'IntersectD', difference: 'DifferenceD' };

function setOperation(operation, a, b) {
  const [first, second] = [toPaths([a]), toPaths([b])];
  return {
    ours: () => operation(a, b).area,
    peer: () => takeArea(clipper[PEER_NAMES[operation.name]](first, second, NonZero, DECIMALS)),
  };
}

function unionOfAll(shapes) {
  const paths = toPaths(shapes);
  return {
    ours: () => union(shapes).area,
    peer: () => takeArea(clipper.UnionSelfD(paths, NonZero, DECIMALS)),
  };
}

function roundOffset(shape, distance) {
  const [paths, tolerance] = [toPaths([shape]), distance / 200];
  const { JoinType, EndType } = clipper;
  return {
    ours: () => offset(shape, distance, { tolerance }).area,
    peer: () =>
      takeArea(
        clipper.InflatePathsD(paths, distance, JoinType.Round, EndType.Polygon, 2, DECIMALS, tolerance),
      ),
  };
}

/** The peer's sum covers only the band along the outline, so each shape is added at a vertex of the other. */
function noFitPolygon(fixed, moving) {
  const reflected = moving.scale(-1, [0, 0]);
  const [path, pattern] = [toPath(fixed), toPath(reflected)];
  const filling = toPaths([fixed.translate(reflected.vertices[0]), reflected.translate(fixed.vertices[0])]);
  return {
    ours: () => minkowskiSum(fixed, reflected).area,
    peer() {
      const band = clipper.MinkowskiSumD(pattern, path, true, DECIMALS);
      const area = takeArea(clipper.UnionD(band, filling, NonZero, DECIMALS));
      band.delete();
      return area;
    },
  };
}

function coast(phase) {
  const radiusAt = (angle) =>
    100 + 20 * Math.sin(7 * angle + phase) + 4 * Math.sin(61 * (1 + phase) * angle) + Math.sin(509 * angle);
  const angles = times(1e4, (i) => (2 * Math.PI * i) / 1e4);
  return Polygon.solid(angles.map((at) => [radiusAt(at) * Math.cos(at), radiusAt(at) * Math.sin(at)]));
}

/** A case for each shape and the next. */
const inPairs = (shapes, make) => shapes.map((shape, i) => make(shape, shapes[(i + 1) % shapes.length]));
const centred = (shapes) => shapes.map((shape) => shape.translate(shape.centroid.negate()));

function workloads() {
  const boxes = times(64, (i) => Polygon.rectangle(i % 5, i % 3, 10, 6).rotate(i));
  const land = coast(0);
  const craters = times(10, (i) => Polygon.regular(32, 5, land.vertices[1000 * i]));
  const drawn = {
    'intersection of boxes': inPairs(boxes, (a, b) => setOperation(intersection, a, b)),
    'union of boxes': inPairs(boxes, (a, b) => setOperation(union, a, b)),
    'union of two coasts of 10,000': [setOperation(union, land, coast(1))],
    'crater in a coast of 10,000': craters.map((crater) => setOperation(difference, land, crater)),
    'offset of a coast of 10,000': [roundOffset(land, 2)],
    'union of 2,000 tiles, a full block': [unionOfAll(tiles(2000))],
    'union of 2,000 tiles, 60% of a grid': [unionOfAll(tiles(2000, 0.6))],
  };
  if (!process.env.POLYGON_ALGEBRA_DATA) return drawn;
  const read = (file) => readFileSync(`${process.env.POLYGON_ALGEBRA_DATA}/data/${file}`, 'utf8');
  const pieces = JSON.parse(read('esicup/swim.json')).rings.map((ring) => Polygon.solid(ring));
  const countries = fromGeoJSON(read('natural-earth/ne_110m_countries.geojson')).items.map(
    ({ shape }) => shape,
  );
  return {
    ...drawn,
    'union of nesting pieces': inPairs(centred(pieces), (a, b) => setOperation(union, a, b)),
    'offset of nesting pieces': pieces.map((piece) => roundOffset(piece, 20)),
    'no-fit polygon of nesting pieces': inPairs(pieces, noFitPolygon),
    'difference of countries': inPairs(centred(countries), (a, b) => setOperation(difference, a, b)),
    'union of all countries': [unionOfAll(countries)],
    'offset of countries': countries.map((country) => roundOffset(country, 0.3)),
  };
}

export function printAlgebra(seconds) {
  console.log('\nalgebra (median µs per operation: ours, clipper2-wasm, and our lead)');
  for (const [name, cases] of Object.entries(workloads())) {
    const totalArea = (side) => cases.reduce((sum, sides) => sum + sides[side](), 0);
    const runs = ['ours', 'peer'].map((side) => (from, to, out) => (out[0] = totalArea(side)));
    const [ours, peer] = interleave(runs, 1, { seconds, minRounds: 5 }).map(
      ({ median }) => median / cases.length / 1000,
    );
    // The peer's arcs are chords, and ours are tangents.
    const agrees = Math.abs(totalArea('ours') / totalArea('peer') - 1) < 2e-3;
    const cells = [ours.toFixed(1), peer.toFixed(1), `${(peer / ours).toFixed(2)}x`];
    console.log(
      `  ${name.padEnd(38)}${cells.map((cell) => cell.padStart(10)).join('')}${agrees ? '' : '  WRONG AREA'}`,
    );
    if (!agrees) process.exitCode = 1;
  }
}
