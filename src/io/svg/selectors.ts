// The selectors of CSS that drawings use: names, classes and ids, alone, together, and within each other.
import { XmlElement } from '@rgrove/parse-xml/dist/lib/XmlElement.js';
import type { CssNode, SelectorList } from 'css-tree';
import parse from 'css-tree/parser';
import { ident } from 'css-tree/utils';

/** What one element must be. */
interface Compound {
  /** Each is a name, a `.class`, an `#id` or `:root`. */
  readonly keys: string[];
  /** Whether the compound before it must match its parent, and not just some ancestor. */
  readonly isChild: boolean;
}

export interface Selector {
  readonly compounds: Compound[];
  readonly specificity: number;
}

/** States that no element of a still picture is in. */
const INTERACTIONS = ['hover', 'active', 'focus', 'focus-visible', 'focus-within', 'visited', 'target'];

/** The weights of ids and classes, against 1 for a name. */
const WEIGHTS: Partial<Record<string, number>> = { '#': 1e8, '.': 1e4, ':': 1e4 };

/** It is `'idle'` if it cannot match in a still picture, and `'unknown'` if it is not understood. */
type Reading = Selector | 'idle' | 'unknown';

export function selectorsIn(text: string): Reading[] {
  try {
    return (parse(text, { context: 'selectorList' }) as SelectorList).children.toArray().map(selectorOf);
  } catch {
    return ['unknown'];
  }
}

function selectorOf(node: CssNode): Reading {
  const parts = node.type === 'Selector' ? node.children.toArray() : [node];
  if (parts.some((part) => part.type === 'PseudoClassSelector' && INTERACTIONS.includes(part.name)))
    return 'idle';
  const compounds: Compound[] = [{ keys: [], isChild: false }];
  for (const part of parts) {
    const { keys } = compounds[compounds.length - 1];
    if (part.type === 'Combinator' && ' >'.includes(part.name))
      compounds.push({ keys: [], isChild: part.name === '>' });
    else if (part.type === 'ClassSelector') keys.push(`.${ident.decode(part.name)}`);
    else if (part.type === 'IdSelector') keys.push(`#${ident.decode(part.name)}`);
    else if (part.type === 'PseudoClassSelector' && part.name === 'root') keys.push(':root');
    else if (part.type !== 'TypeSelector' || part.name.includes('|')) return 'unknown';
    else if (part.name !== '*') keys.push(part.name);
  }
  const specificity = compounds
    .flatMap(({ keys }) => keys)
    .reduce((sum, key) => sum + (WEIGHTS[key[0]] ?? 1), 0);
  return { compounds, specificity };
}

/** The keys that an element answers to. */
export function keysOf({ name, attributes, isRootNode }: XmlElement): Set<string> {
  const keys = new Set([name.slice(name.indexOf(':') + 1)]);
  for (const word of (attributes.class ?? '').match(/\S+/g) ?? []) keys.add(`.${word}`);
  if (attributes.id) keys.add(`#${attributes.id}`);
  if (isRootNode) keys.add(':root');
  return keys;
}

/** Whether the compounds up to `last` match, with that one on the element. `has` tests an element for some keys. */
export function matches(
  compounds: Compound[],
  element: XmlElement,
  has: (element: XmlElement, keys: string[]) => boolean,
  last = compounds.length - 1,
): boolean {
  const { keys, isChild } = compounds[last];
  if (!has(element, keys)) return false;
  if (last === 0) return true;
  for (let { parent } = element; parent instanceof XmlElement; parent = isChild ? null : parent.parent)
    if (matches(compounds, parent, has, last - 1)) return true;
  return false;
}
