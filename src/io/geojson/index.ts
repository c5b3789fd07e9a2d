/**
 * Reads and writes GeoJSON (RFC 7946).
 *
 * @packageDocumentation
 * @module polygon-algebra/geojson
 */
export { fromGeoJSON, type GeoJSONContents, type GeoJSONItem, type GeoJSONOptions } from './read.js';
export { type GeoJSONGeometry, toGeoJSON, type ToGeoJSONOptions } from './write.js';
