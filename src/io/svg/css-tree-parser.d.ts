// Parts of css-tree, without the tables of CSS properties that its main entry loads. The typings leave them out.
declare module 'css-tree/parser' {
  import { parse } from 'css-tree';
  export default parse;
}

declare module 'css-tree/utils' {
  export { ident } from 'css-tree';
}
