import { JSX, ReflectionKind, Renderer } from 'typedoc';

/** A result on the same page loads nothing, so the search dialog would stay open over it. */
const CLOSE_SEARCH = `addEventListener('click', ({ target }) => {
  if (target.closest('#tsd-search-results a')) document.getElementById('tsd-search').dispatchEvent(new Event('cancel'));
});`;

export function load(app) {
  // Results are shown as Polygon.collide, so that form must find them.
  app.renderer.on(Renderer.EVENT_PREPARE_INDEX, ({ searchResults, searchFields, searchFieldWeights }) => {
    searchFieldWeights.member = 100;
    searchResults.forEach(({ name, parent }, i) => {
      if (parent?.kindOf(ReflectionKind.ClassOrInterface)) searchFields[i].member = `${parent.name}.${name}`;
    });
  });
  app.renderer.hooks.on('body.end', () =>
    JSX.createElement('script', null, JSX.createElement(JSX.Raw, { html: CLOSE_SEARCH })),
  );
  // Without an icon, browsers ask for one and log an error.
  app.renderer.hooks.on('head.end', () => JSX.createElement('link', { rel: 'icon', href: 'data:,' }));
  // TypeDoc's own link options cannot be relative to the site.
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
