import { JSX } from 'typedoc';

/** Links every page to the playground. TypeDoc's own link options cannot be relative to the site. */
export function load(app) {
  // Without an icon, browsers ask for one and log an error.
  app.renderer.hooks.on('head.end', () => JSX.createElement('link', { rel: 'icon', href: 'data:,' }));
  app.renderer.hooks.on('sidebar.begin', (context) =>
    JSX.createElement(
      'p',
      null,
      JSX.createElement('a', { href: context.relativeURL('playground/index.html') }, '▶ Playground'),
    ),
  );
}
