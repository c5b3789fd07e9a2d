// The parser alone, without the tables of CSS properties that the main entry loads. The typings leave it out.
declare module 'css-tree/parser' {
  import { parse } from 'css-tree';
  export default parse;
}
