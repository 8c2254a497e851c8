/**
 * The only way that content enters the page: strings become text nodes, and are never parsed.
 * @param {string} selector A tag, then any classes: `p.notice`.
 * @param {Record<string, any>} attributes
 * @param {...(Child | Child[])} children
 */
function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "style") element.style.cssText = value;
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

/** @param {number} value */
const count = (value = 0) => value.toLocaleString("en");
/** @param {number} value @param {string} one */
const counted = (value, one, many = `${one}s`) => `${count(value)} ${value === 1 ? one : many}`;
/** Rounded down, so that only all is shown as all. @param {number} share */
const hundredths = (share) => Math.floor(share * 100 + 1e-9);
/** @param {number} share */
const percent = (share) => `${hundredths(share)}%`;
/** @param {number} phi */
const score = (phi) => (hundredths(phi) / 100).toFixed(2);
/** @param {number} part @param {number} whole */
const percentOf = (part, whole) => (whole ? percent(part / whole) : "–");
/** @param {string} kind */
const inWords = (kind) => kind.replaceAll("-", " ");
/** @param {string} text */
const code = (text) => h("code", {}, text);
/** @param {...(Child | Child[])} children */
const aside = (...children) => h("p.soft", {}, ...children);
/** @param {string} tone @param {string} text */
const tag = (tone, text) => h(`span.tag.${tone}`, {}, text);

/** The step of the colour scale. `html/index.rs` counts tests by the same steps. @param {number} share */
const level = (share) => [share > 0, share >= 0.5, share >= 0.8, share >= 1].filter(Boolean).length;
const COVERAGE_LEVELS = ["0%", "below 50%", "below 80%", "below 100%", "100%"];
const CONFIDENCE_LEVELS = ["0", "below 0.5", "below 0.8", "below 1", "1"];

/** @param {string[]} labels */
function legend(labels) {
  return h("div.legend", {}, labels.map((label, step) => h("span", {}, h(`i.level-${step}`), label)));
}

/** @param {number} share @param {string} label */
function meter(share, label) {
  return h("span.meter", {}, h("span", {}, label), h("i", { style: `--share: ${share * 100}%` }));
}

/** @param {string} title @param {string} figure @param {Child} detail @param {string} [href] */
function card(title, figure, detail, href) {
  return h(href ? "a.card" : "div.card", { href }, h("span", {}, title), h("strong", {}, figure), h("span", {}, detail));
}

/** @param {string} view @param {Record<string, string | number>} parameters */
function address(view, parameters) {
  return `#${view}?${new URLSearchParams(Object.entries(parameters).map(([key, value]) => [key, String(value)]))}`;
}

/** @param {string} file */
function fileLink(file, line = 0) {
  return h("a", { href: address("file", line ? { file, line } : { file }) }, line ? `${file}:${line}` : file);
}

/** @param {{file: string, name: string, line?: number}} entry */
function functionLink({ file, name, line = 0 }) {
  return h("a", { href: address("function", { file, name, at: line }) }, code(name));
}

/** @param {Values} values */
function assignments(values = {}) {
  return Object.entries(values).map(([name, value]) => {
    // An action is a sentence, and not a value.
    const label = name.startsWith("action ") ? `${name}: ` : `${name} = `;
    return h("pre", {}, h("span.soft", {}, label), value);
  });
}

/** A sentence with `code` in it. @param {string} text */
function prose(text = "") {
  return text.split(/`([\w .-]+)`/).map((part, position) => (position % 2 ? code(part) : part));
}

/** Many lines are shown on request. @param {HTMLElement[]} lines @param {string} noun */
function folded(lines, noun) {
  return lines.length > 3 ? h("details", {}, h("summary", {}, `${lines.length} ${noun}`), lines) : h("div", {}, lines);
}

/**
 * @template T
 * @typedef {{title: string, cell: (row: T) => Child | Child[], order?: (row: T) => number | string, right?: boolean}} Column
 */

/** @template T @param {string} title @param {(row: T) => number | undefined} value @returns {Column<T>} */
function numberColumn(title, value) {
  return { title, cell: (row) => count(value(row)), order: (row) => value(row) ?? 0, right: true };
}

const PAGE_ROWS = 100;
/** The search and order of each table, by page and headings, so that going back finds them as they were. */
const tableStates = new Map();

/**
 * A sortable table that draws only a page of rows at a time.
 * @template T
 * @param {T[]} rows
 * @param {Column<T>[]} columns
 * @param {(row: T) => string} [searchText] With it, a long table has a search box.
 */
function table(rows, columns, searchText) {
  const key = location.hash + columns.map((column) => column.title) + rows.length;
  /** @type {{query: string, column: number, sign: number, shown: number}} */
  const state = tableStates.get(key) ?? { query: "", column: -1, sign: 1, shown: PAGE_ROWS };
  tableStates.set(key, state);
  /** @param {Partial<typeof state>} change */
  const update = (change) => draw(Object.assign(state, { shown: PAGE_ROWS }, change));

  const headings = columns.map(({ title, order, right }, column) => {
    const onclick = () => update({ column, sign: state.column === column ? -state.sign : 1 });
    return h(right ? "th.number" : "th", { scope: "col" }, order ? h("button", { onclick }, title) : title);
  });
  const body = h("tbody");
  const tally = h("span.soft", { role: "status" });
  const more = h("button", { onclick: () => update({ shown: state.shown + 5 * PAGE_ROWS }) }, "Show more");
  const search = h("input", {
    type: "search", placeholder: "Search (press /)", "aria-label": "Search", value: state.query,
    oninput: (/** @type {{target: HTMLInputElement}} */ event) => update({ query: event.target.value }),
  });

  /** @param {typeof state} state */
  function draw({ query, column, sign, shown }) {
    const words = query.toLowerCase().split(/\s+/).filter(Boolean);
    const found = rows.filter((row) => words.every((word) => searchText?.(row).toLowerCase().includes(word)));
    const order = columns[column]?.order;
    if (order) found.sort((a, b) => sign * (Number(order(a) > order(b)) - Number(order(a) < order(b))));
    headings.forEach((heading, at) => (heading.ariaSort = at !== column ? null : sign > 0 ? "ascending" : "descending"));
    body.replaceChildren(...found.slice(0, shown).map((row) =>
      h("tr", {}, columns.map(({ cell, right }) => h(right ? "td.number" : "td", {}, cell(row))))));
    tally.textContent = words.length ? `${count(found.length)} of ${count(rows.length)}` : counted(rows.length, "row");
    more.hidden = found.length <= shown;
  }

  draw(state);
  return h("div", {},
    searchText && rows.length > 10 && h("div.tools", {}, search, tally),
    h("div.scroll", { tabindex: 0 }, h("table", {}, h("thead", {}, h("tr", {}, headings)), body)),
    rows.length > PAGE_ROWS && h("div.tools", {}, more));
}

/** A heading and its table, or nothing if there are no rows.
 * @template T @param {string} heading @param {string} title @param {T[]} rows @param {(rows: T[]) => Child} draw */
function section(heading, title, rows, draw) {
  return rows.length > 0 && h("section", {}, h(heading, {}, title), draw(rows));
}
