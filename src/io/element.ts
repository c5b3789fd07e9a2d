import { describe, isRecord } from '../math/input.js';
import { badFormat } from './reading.js';

/** Where in its file a part was, for a part that came from XML. JSON has its path instead. */
export const LINE = Symbol('line');

/** A file by its path. Errors must not quote a file that a map names, because the map's author may not be allowed to see that file. */
export interface Source {
  readonly path: string;
  readonly mayQuote: boolean;
}

export type Fields = Record<string, unknown> & { [LINE]?: () => number };

/** A part of a level editor's file, in the terms of its JSON, with checked access to its fields. */
export class Element {
  readonly fields: Fields;
  private readonly source: Source;
  private readonly path: string;

  constructor(fields: unknown, source: Source, path: string) {
    this.source = source;
    this.path = path;
    this.fields = isRecord(fields) ? fields : {};
    if (!isRecord(fields)) throw this.fault(`It must be an object, but is ${this.describe(fields)}.`);
  }

  /** The path that the file was read by. */
  get file(): string {
    return this.source.path;
  }

  get place(): string {
    const line = this.fields[LINE]?.();
    const { id, identifier, __identifier, name = identifier ?? __identifier } = this.fields;
    const label =
      typeof name === 'string' && name ? describe(name) : id !== undefined && `id ${describe(id)}`;
    const known = label && this.source.mayQuote ? ` (${label})` : '';
    const within = line === undefined ? this.path : `line ${line}`;
    return within ? `${this.file}, ${within}${known}` : this.file;
  }

  fault(text: string, cause?: unknown): Error {
    return badFormat(this.place, text, cause);
  }

  /** A value of this file, as an error may show it. */
  describe(value: unknown): string {
    return typeof value === 'string' && !this.source.mayQuote ? 'other text' : describe(value);
  }

  has(key: string): boolean {
    return this.fields[key] !== undefined && this.fields[key] !== null;
  }

  /** A number, which must be there unless it has a fallback. XML gives it as text. */
  number(key: string, fallback?: number): number {
    const { [key]: value = fallback } = this.fields;
    const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
    if (typeof number === 'number' && Number.isFinite(number)) return number;
    throw this.fault(
      value === undefined
        ? `It has no ${key}.`
        : `Its ${key} must be a number, but is ${this.describe(value)}.`,
    );
  }

  /** A whole number, 0 or more. */
  count(key: string, fallback?: number): number {
    const number = this.number(key, fallback);
    if (Number.isInteger(number) && number >= 0) return number;
    throw this.fault(`Its ${key} must be a whole number, 0 or more, but is ${number}.`);
  }

  text(key: string): string {
    const value = this.fields[key] ?? '';
    if (typeof value === 'string') return value;
    throw this.fault(`Its ${key} must be text, but is ${this.describe(value)}.`);
  }

  /** XML gives a flag as 0 or 1. */
  flag(key: string, fallback: boolean): boolean {
    const value = this.fields[key] ?? fallback;
    return value === true || value === 'true' || Number(value) === 1;
  }

  /** One of some words. The first is the default. */
  choice<Choice extends string>(key: string, choices: readonly Choice[]): Choice {
    const word = (this.text(key) || choices[0]) as Choice;
    if (choices.includes(word)) return word;
    throw this.fault(`Its ${key} is ${this.describe(word)}. The editor knows only ${choices.join(', ')}.`);
  }

  /** Its class in Tiled, which version 1.9 spells `class`, and other versions `type`. */
  get type(): string {
    return this.text('type') || this.text('class');
  }

  child(key: string): Element | undefined {
    return this.has(key) ? new Element(this.fields[key], this.source, this.pathTo(key)) : undefined;
  }

  list(key: string): unknown[] {
    const list = this.fields[key] ?? [];
    if (Array.isArray(list)) return list;
    throw this.fault(`Its ${key} must be an array, but is ${this.describe(list)}.`);
  }

  children(key: string): Element[] {
    return this.list(key).map((fields, i) => new Element(fields, this.source, `${this.pathTo(key)}[${i}]`));
  }

  /** Two numbers in an array. */
  pair(key: string): [number, number] {
    const value = this.fields[key];
    if (Array.isArray(value) && value.length === 2 && value.every(Number.isFinite))
      return value as [number, number];
    throw this.fault(`Its ${key} must be two numbers, but is ${this.describe(value)}.`);
  }

  /** The same part, with other fields. */
  withFields(fields: Fields): Element {
    return new Element(fields, this.source, this.path);
  }

  private pathTo(key: string): string {
    return this.path ? `${this.path}.${key}` : key;
  }
}
