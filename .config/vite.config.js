import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

// `vite build` adds the playground to the site, and `vite preview` serves the whole site.
export default defineConfig(({ isPreview }) => ({
  root: path('../docs/playground'),
  base: isPreview ? '/' : './',
  appType: 'mpa',
  logLevel: isPreview ? 'info' : 'warn',
  build: { outDir: path(isPreview ? '../docs/site' : '../docs/site/playground'), emptyOutDir: true },
}));
