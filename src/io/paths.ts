const URL_START = /^(?:https?|file):\/\//i;

/** The start of a path that `..` cannot leave: an origin, a drive, a share or the root. */
const ROOT = /^(?:[a-z][a-z\d+.-]+:\/\/[^/]*\/|[a-z]:\/|\/{1,2})/i;

/** The query or fragment of a path that is meant for `fetch`. A folder's name may contain `?` or `#`, so these count only after a known extension. */
const QUERY = /(?<=\.(?:tm[xj]|ts[xj]|t[xj]|json|xml|ldtkl?))[?#].*/i;

/** The path or URL of a file that another one names. */
export function resolvePath(from: string, named: string): string {
  const [base, path] = [from, named].map((text) => text.replaceAll('\\', '/'));
  if (URL_START.test(path)) return path;
  // An editor writes a plain file name, so these characters must be escaped in a URL.
  if (URL_START.test(base)) return new URL(path.replace(/[?#%]/g, encodeURIComponent), base).href;

  const whole = ROOT.test(path) ? path : base.replace(QUERY, '').replace(/[^/]*$/, '') + path;
  const root = ROOT.exec(whole)?.[0] ?? '';
  const steps: string[] = [];
  for (const step of whole.slice(root.length).split('/')) {
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    else if (step !== '.' && step !== '' && !(step === '..' && root)) steps.push(step);
  }
  return root + steps.join('/');
}

/** What could make a reader take a name for a root, a drive or a URL, or could hide its real extension behind a query. */
const NOT_RELATIVE = /^[\s/\\]|[:?\p{Cc}]|\.\w+#/u;

export function isPlainlyRelative(name: string): boolean {
  return !NOT_RELATIVE.test(name);
}

/** How one file would name another. It gives the other's own path if there is no relative one. */
export function relativePath(from: string, to: string): string {
  const base = resolvePath(from, 'file');
  const folders = base.split('/').slice(0, -1);
  const steps = to.split('/');
  let shared = 0;
  while (shared < folders.length && folders[shared] === steps[shared]) shared++;
  if (ROOT.exec(to)?.[0] !== ROOT.exec(base)?.[0] || folders.includes('..', shared)) return to;
  const path = '../'.repeat(folders.length - shared) + steps.slice(shared).join('/');
  return URL_START.test(to) ? decodeURIComponent(path) : path;
}
