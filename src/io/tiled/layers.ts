import { Vec2 } from '../../math/vec2.js';
import type { Element } from '../element.js';
import { type Budget, requireNesting } from '../limits.js';
import type { TiledLabels } from './contents.js';
import type { PropertyReader } from './properties.js';

/** A layer of tiles or of objects, with what it takes from the groups around it. */
export interface Layer {
  readonly element: Element;
  readonly offset: Vec2;
  /** Its own name, and those of its groups. */
  readonly names: readonly string[];
  readonly labels: Pick<TiledLabels, 'layer' | 'layerType' | 'visible' | 'properties'>;
}

const KINDS = ['tilelayer', 'objectgroup', 'imagelayer', 'group'];

/** Every layer and group of a map, in the order of the file. */
export function layersOf(map: Element, properties: PropertyReader, budget: Budget): Layer[] {
  const layers: Layer[] = [];
  const addChildrenOf = (group: Layer): void => {
    requireNesting(group.names.length, 'groups within groups', map.file);
    for (const element of group.element.children('layers')) {
      const [name, kind, type] = [element.text('name'), element.text('type'), element.text('class')];
      if (!KINDS.includes(kind))
        throw element.fault(`Its type is ${element.describe(kind)}, which is not a kind of layer.`);
      const labels = {
        layer: name,
        layerType: type || group.labels.layerType,
        visible: group.labels.visible && element.flag('visible', true),
        properties: {
          ...group.labels.properties,
          ...properties.defaultsOf(type),
          ...properties.ownOf(element),
        },
      };
      budget.spend(Object.keys(labels.properties).length, 'inherited properties', element);
      const offset = group.offset.add([element.number('offsetx', 0), element.number('offsety', 0)]);
      const layer = { element, offset, names: [...group.names, name], labels };
      layers.push(layer);
      if (kind === 'group') addChildrenOf(layer);
    }
  };
  addChildrenOf({
    element: map,
    offset: Vec2.ZERO,
    names: [],
    labels: { layer: '', layerType: '', visible: true, properties: {} },
  });
  return layers;
}
