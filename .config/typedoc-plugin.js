import { Application, JSX, ReflectionKind, Renderer } from 'typedoc';
import { crossLink } from './cross-links.js';

const PLAYGROUND = 'playground/index.html';

/** In a search, an API name of this length weighs as much as a result that is no API name. */
const USUAL_NAME_LENGTH = 16;

/** A result on the same page loads nothing, so the search dialog would stay open over it. */
const CLOSE_SEARCH = `addEventListener('click', ({ target }) => {
  if (target.closest('#tsd-search-results a')) document.getElementById('tsd-search').dispatchEvent(new Event('cancel'));
});`;

/** The search engine takes punctuation for its own syntax, so it is given `Polygon.collide` for `Polygon::collide(other)`. */
const PLAIN_SEARCH = String.raw`{
  const { get, set } = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value');
  const plain = (text) => text.replace(/\(.*/, '').replace(/::|#/g, '.').replace(/[^\w.]+/g, ' ').replace(/^\./, '');
  Object.defineProperty(document.getElementById('tsd-search-input'), 'value', { get() { return plain(get.call(this)); }, set });
}`;

export function load(app) {
  app.on(Application.EVENT_VALIDATE_PROJECT, crossLink);
  app.renderer.on(Renderer.EVENT_PREPARE_INDEX, indexFullNames);
  app.renderer.hooks.on('body.end', () =>
    JSX.createElement('script', null, JSX.createElement(JSX.Raw, { html: CLOSE_SEARCH + PLAIN_SEARCH })),
  );
  // Without an icon, browsers ask for one and log an error.
  app.renderer.hooks.on('head.end', () => JSX.createElement('link', { rel: 'icon', href: 'data:,' }));
  // TypeDoc's own link options cannot be relative to the site.
  app.renderer.hooks.on('sidebar.begin', (context) =>
    JSX.createElement(
      JSX.Fragment,
      null,
      link(context, PLAYGROUND, '▶ Playground'),
      link(context, 'modules.html', 'API reference'),
    ),
  );
  // On a phone the sidebar is hidden, so the front page has a link of its own.
  app.renderer.hooks.on('content.begin', (context) =>
    context.page.url === 'index.html' ? link(context, PLAYGROUND, '▶ Try it live') : null,
  );
}

/**
 * Results are shown as `Polygon.collide`, so that form must find them. A search also finds every longer name that
 * holds its text, so short names weigh more: `Scene.raycast` comes before `Scene.raycastAll`.
 */
function indexFullNames({ searchResults, searchFields, searchFieldWeights }) {
  searchFieldWeights.fullName = 100;
  searchResults.forEach((result, i) => {
    const { name, parent } = result;
    const isMember = parent.kindOf(ReflectionKind.ClassOrInterface);
    if (!isMember && !parent.kindOf(ReflectionKind.Module)) return;
    const fullName = isMember ? `${parent.name}.${name}` : name;
    searchFields[i].fullName = fullName;
    result.relevanceBoost = USUAL_NAME_LENGTH / fullName.length;
  });
}

function link(context, path, text) {
  const href = context.relativeURL(path);
  return JSX.createElement('p', null, JSX.createElement('a', { href }, text));
}
