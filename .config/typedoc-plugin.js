import { JSX } from 'typedoc';

/** Links every page to the playground. TypeDoc's own link options cannot be relative to the site. */
export function load(app) {
  // Without an icon, browsers ask for one and log an error.
  app.renderer.hooks.on('head.end', () => JSX.createElement('link', { rel: 'icon', href: 'data:,' }));
  app.renderer.hooks.on('sidebar.begin', (context) => playgroundLink(context, '▶ Playground'));
  // On a phone the sidebar is hidden, so the front page has a link of its own.
  app.renderer.hooks.on('content.begin', (context) =>
    context.page.url === 'index.html' ? playgroundLink(context, '▶ Try it live') : null,
  );
}

function playgroundLink(context, text) {
  const href = context.relativeURL('playground/index.html');
  return JSX.createElement('p', null, JSX.createElement('a', { href }, text));
}
