/** @type {Index} */
let report;
/** @type {FunctionEntry[]} */
let functions;
/** @type {Map<string, Promise<any>>} */
const loaded = new Map();

/**
 * A page that is opened from disk may run scripts but not fetch, so each data file is a script.
 * @param {string} name
 */
function load(name) {
  const data = loaded.get(name) ?? new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: `${name}.js`, data: undefined });
    script.onload = () => resolve(script.data);
    script.onerror = () => reject(new Error(`Cannot read ${name}.js. Keep the whole report folder together.`));
    document.head.append(script);
  });
  loaded.set(name, data);
  return data;
}

async function loadIndex() {
  report = await load("index");
  functions = report.functions.map(([file, name, line, tests, branches, covered, lines, linesCovered, confidence]) =>
    ({ file: report.files[file].path, name, line, tests, branches, covered, lines, linesCovered, confidence }));
}

/**
 * @param {?string} path
 * @returns {Promise<{file: FileEntry, source: SourceLine[], results: Results}>}
 */
async function loadFile(path) {
  const file = report.files.find((file) => file.path === path);
  if (!file) throw new Error(`The file ${path} is not in this report.`);
  const [source, results] = await Promise.all([load(`source/${file.key}`), load(`results/${file.key}`)]);
  return { file, source, results };
}

/**
 * The share of branches covered. Code without branches is covered if it has a test.
 * @param {{tests: number, branches: number, covered: number}} code
 */
function coverage({ tests, branches, covered }) {
  return branches ? covered / branches : Math.min(tests, 1);
}

/** @template T @param {T[]} items @param {(item: T) => number} measure */
function sum(items, measure) {
  return items.reduce((total, item) => total + measure(item), 0);
}
