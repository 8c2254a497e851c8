/** @type {Record<string, (parameters: URLSearchParams) => Child[] | Promise<Child[]>>} */
const SECTIONS = {
  overview: overviewPage, functions: functionsPage, findings: findingsPage,
  blockers: blockersPage, classes: classesPage, changes: changesPage,
};
const PAGES = new Map(Object.entries({ ...SECTIONS, file: filePage, function: functionPage }));
/** Where each page that was left had been scrolled to. */
const scrollPositions = new Map();

/** @param {string} selector */
const one = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

async function showPage() {
  const hash = location.hash, focused = document.activeElement?.id;
  const [view, query] = (hash.slice(1) || "overview").split("?");
  /** @type {Child[]} */
  let content;
  try {
    if (!report) await loadIndex();
    content = await (PAGES.get(view) ?? overviewPage)(new URLSearchParams(query));
  } catch (error) {
    content = [h("h1", {}, "This page cannot be shown"), h("p", {}, error instanceof Error && error.message)];
  }
  if (hash !== location.hash) return;

  const staysInView = one("main").dataset.view === view && view in SECTIONS;
  const position = staysInView ? scrollY : scrollPositions.get(hash) ?? 0;
  one("main").replaceWith(h("main", { "data-view": view }, content));
  one("nav").replaceChildren(...Object.keys(SECTIONS).map((name) =>
    h("a", { href: `#${name}`, "aria-current": name === view ? "page" : undefined }, name[0].toUpperCase() + name.slice(1))));
  document.title = `${one("h1").textContent} · ${one(".brand span").textContent} · semipure`;
  one("h1").tabIndex = -1;
  (document.getElementById(focused ?? "") ?? one("h1")).focus({ preventScroll: true });
  scrollTo(0, position);
  document.querySelector(".target")?.scrollIntoView({ block: "center" });
}

/** @param {boolean} isDark */
function setTheme(isDark) {
  document.documentElement.classList.toggle("dark", isDark);
  one("#theme").ariaPressed = String(isDark);
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
setTheme(prefersDark.matches);
prefersDark.addEventListener("change", () => setTheme(prefersDark.matches));
one("#theme").addEventListener("click", () => setTheme(one("#theme").ariaPressed !== "true"));

addEventListener("keydown", (event) => {
  const search = document.querySelector("input");
  if (event.key !== "/" || event.target instanceof HTMLInputElement || !search) return;
  event.preventDefault();
  search.focus();
});
history.scrollRestoration = "manual";
addEventListener("hashchange", (event) => {
  scrollPositions.set(new URL(event.oldURL).hash, scrollY);
  showPage();
});
showPage();
