// What the style sheets, the inline style and the attributes of an element come to, by the cascade of CSS.
import type { XmlElement } from '@rgrove/parse-xml';
import type { CssNode, Rule } from 'css-tree';
import parse from 'css-tree/parser';
import { describe } from '../../math/input.js';
import type { SVGDocument } from './document.js';
import { keysOf, matches, type Selector, selectorsIn } from './selectors.js';
import { isValid, PROPERTIES } from './style.js';

interface Declaration {
  readonly property: string;
  readonly value: string;
  readonly isImportant: boolean;
}

interface StyleRule extends Selector {
  /** The last of each property and importance in all the rules with this selector, with its place among the rules. */
  readonly declarations: Map<string, Declaration & { readonly order: number }>;
}

/** At-rules that style no element. */
const IDLE_AT_RULES = /^(font-face|charset|namespace|page|(-\w+-)?keyframes)$/i;

/** Embedded fonts and images are dropped first: the parser keeps buffers the size of the longest text that it has met. */
function childrenOf(css: string, context: 'stylesheet' | 'declarationList'): CssNode[] {
  const root = parse(css.replace(/;base64,[\w+/=\s]*/g, ''), {
    context,
    parseValue: false,
    parseAtrulePrelude: false,
    parseRulePrelude: false,
  });
  return root.type === 'StyleSheet' || root.type === 'DeclarationList' ? root.children.toArray() : [];
}

/** Those that bear on shapes. */
function declarationsIn(nodes: CssNode[]): Declaration[] {
  return nodes.flatMap((node) => {
    if (node.type !== 'Declaration' || node.value.type !== 'Raw') return [];
    const property = node.property.toLowerCase();
    const value = node.value.value.replace(/\/\*[^]*?(?:\*\/|$)/g, '').trim();
    return PROPERTIES.has(property) && isValid(property, value)
      ? [{ property, value, isImportant: node.important !== false }]
      : [];
  });
}

/** Whether a media query holds on any screen, on none, or only on some. */
function mediaOf(query: string): 'all' | 'none' | 'some' {
  if (query.split(',').some((medium) => /^\s*(all|screen|)\s*$/i.test(medium))) return 'all';
  return /^\s*print\s*$/i.test(query) ? 'none' : 'some';
}

export class Cascade {
  private readonly document: SVGDocument;
  /** By one key of the element that they select, or by `''` if they select any, and then by their selector. */
  private readonly rules = new Map<string, Map<string, StyleRule>>();
  private ruleCount = 0;
  private readonly inlineStyles = new Map<string, Declaration[]>();
  private readonly keys = new Map<XmlElement, Set<string>>();

  constructor(document: SVGDocument) {
    this.document = document;
    if (document.linksStyleSheet)
      document.warn(document.root, 'A style sheet in another file is not read. Embed it.');
    for (const element of document.elements) {
      const { type, media = '' } = element.attributes;
      if (document.nameOf(element) === 'style' && (type || 'text/css').toLowerCase() === 'text/css')
        this.addSheet(childrenOf(element.text, 'stylesheet'), media, element);
    }
  }

  /** The values that styles give an element. They go before its attributes. */
  stylesOf(element: XmlElement): Map<string, string> {
    const { style = '' } = element.attributes;
    let inline = this.inlineStyles.get(style);
    if (!inline)
      this.inlineStyles.set(style, (inline = declarationsIn(childrenOf(style, 'declarationList'))));
    const declarations = [...this.declarationsFor(element), ...inline];
    // The sort is stable, and later entries of a map replace earlier ones.
    declarations.sort((a, b) => +a.isImportant - +b.isImportant);
    return new Map(declarations.map(({ property, value }) => [property, value]));
  }

  /** Those of the rules that match, weakest first. */
  private declarationsFor(element: XmlElement): Declaration[] {
    if (this.ruleCount === 0) return [];
    const where = this.document.whereIs(element);
    const has = (tried: XmlElement, keys: string[]): boolean => {
      this.document.budget.spend(keys.length || 1, 'tests of selectors', where);
      return keys.every((key) => this.keysOf(tried).has(key));
    };
    return ['', ...this.keysOf(element)]
      .flatMap((key) => [...(this.rules.get(key)?.values() ?? [])])
      .filter(({ compounds }) => matches(compounds, element, has))
      .flatMap(({ declarations, specificity }) =>
        [...declarations.values()].map((one) => ({ ...one, specificity })),
      )
      .sort((a, b) => a.specificity - b.specificity || a.order - b.order);
  }

  private keysOf(element: XmlElement): Set<string> {
    let keys = this.keys.get(element);
    if (!keys) this.keys.set(element, (keys = keysOf(element)));
    return keys;
  }

  /** `sheet` is the element that holds the nodes. */
  private addSheet(nodes: CssNode[], query: string, sheet: XmlElement): void {
    const media = mediaOf(query);
    if (media === 'some' && nodes.some(matters)) this.warnOf(`@media ${query}`, sheet);
    if (media !== 'all') return;
    for (const node of nodes.filter(matters)) {
      const prelude = node.type === 'Atrule' && node.prelude?.type === 'Raw' ? node.prelude.value : '';
      if (node.type === 'Rule') this.addRule(node, sheet);
      else if (node.type !== 'Atrule') this.warnOf(node.type === 'Raw' ? node.value : node.type, sheet);
      else if (node.name === 'media') this.addSheet(node.block?.children.toArray() ?? [], prelude, sheet);
      else this.warnOf(`@${node.name} ${prelude}`, sheet);
    }
  }

  private addRule({ prelude, block }: Rule, sheet: XmlElement): void {
    const nodes = block.children.toArray();
    const declarations = declarationsIn(nodes);
    const text = prelude.type === 'Raw' ? prelude.value : '';
    const selectors = selectorsIn(text);
    const isNested = nodes.some((node) => node.type !== 'Declaration' && matters(node));
    if (isNested || selectors.includes('unknown')) this.warnOf(text, sheet);
    for (const selector of selectors) {
      if (typeof selector === 'string') continue;
      const key = selector.compounds[selector.compounds.length - 1].keys.at(-1) ?? '';
      const rules = this.rules.get(key) ?? new Map<string, StyleRule>();
      const name = JSON.stringify(selector.compounds);
      const rule: StyleRule = rules.get(name) ?? { ...selector, declarations: new Map() };
      const order = this.ruleCount++;
      for (const one of declarations)
        rule.declarations.set(`${one.property} ${one.isImportant}`, { ...one, order });
      this.rules.set(key, rules.set(name, rule));
    }
  }

  private warnOf(rule: string, sheet: XmlElement): void {
    this.document.warn(
      sheet,
      `Its rule ${describe(rule.trim())} is not understood. Save the styles as attributes.`,
    );
  }
}

/** Whether a part of a style sheet may bear on shapes. */
function matters(node: CssNode): boolean {
  if (node.type === 'Rule') return node.block.children.some(matters);
  if (node.type === 'Atrule')
    return !IDLE_AT_RULES.test(node.name) && (node.block?.children.some(matters) ?? true);
  if (node.type === 'Raw')
    return node.value.includes(':') && node.value.split(/[^\w-]+/).some((word) => PROPERTIES.has(word));
  return declarationsIn([node]).length > 0;
}
