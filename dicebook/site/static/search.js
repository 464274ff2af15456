// The search page. Pagefind has a record for each passage: see search.py.

const AT_A_TIME = 12;

function searchResult({ filters, excerpt }) {
  const text = new DOMParser().parseFromString(excerpt, "text/html").body;
  const words = [...text.querySelectorAll("mark")].map((mark) => mark.textContent.replace(/^\W+|\W+$/g, ""));
  const href = new URL(filters.link[0], ROOT);
  href.searchParams.set("highlight", [...new Set(words)].filter((word) => word.length > 2).join(" ")); // Sphinx marks them
  return tag("li", {}, tag("a", { href }, filters.place[0]), tag("p", {}, ...text.childNodes));
}

/** The passages for a query. One that defines the very thing comes first, then one headed by it, then one that defines something like it. */
async function findPassages(pagefind, typed) {
  const titled = (whole, n) => Object.values(BOOK.pages).find(({ title }) => title.startsWith(`${n}. `))?.title ?? whole;
  const query = typed.replace(/^(?:(?:ex|prob|q)[a-z]*\.?)?\s*(\d+\.\d+)$/i, "Exercise $1").replace(/^ch[a-z]*\.?\s*(\d+)$/i, titled);
  const bare = (text) => text.toLowerCase().replace(/^(the|an?) |^\d+\. |[^\w.]|s$/g, "");
  const among = (names) => names.split(" | ").some((name) => bare(name) === bare(query));
  const within = (names) => bare(names).includes(bare(query));
  const rank = ({ meta, filters: { defines } }) => [among(defines[0]), among(meta.title), within(defines[0]), true].indexOf(true);
  const { results } = await pagefind.search(query);
  const best = await Promise.all(results.splice(0, 3 * AT_A_TIME).map((result) => result.data()));
  // For a word that it does not know, Pagefind settles for any start of it, even one letter.
  const starts = query.toLowerCase().match(/\b[a-z]{3}/g) ?? [];
  const isReal = ({ meta, content }) => starts.every((start) => `${meta.title} ${content}`.toLowerCase().includes(start));
  if (!best.some(isReal)) return [];
  return [...best.sort((a, b) => rank(a) - rank(b)).map((found) => ({ data: () => found })), ...results];
}

async function startSearch() {
  const query = new URL(location).searchParams.get("q")?.trim() ?? "";
  const field = document.querySelector(".bd-search-container input");
  field.value = query;
  if (!query) return field.focus();
  const [status, list] = [tag("p", { role: "status" }, "Searching…"), tag("ul", { class: "search" })];
  document.querySelector("#search-results").append(status, list);
  try {
    const found = await findPassages(await import(new URL("pagefind/pagefind.js", ROOT)), query);
    const count = `${found.length} passage${found.length === 1 ? "" : "s"}.`;
    const showMore = async () => {
      const next = await Promise.all(found.splice(0, AT_A_TIME).map((each) => each.data()));
      list.append(...next.map(searchResult));
      more.hidden = !found.length;
    };
    const more = button("Show more", showMore);
    await showMore();
    status.textContent = `${count} Hints and solutions are not searched.`;
    list.after(more);
  } catch {
    status.textContent = "The search index could not be loaded. It needs a web server, and a connection to it.";
  }
}
