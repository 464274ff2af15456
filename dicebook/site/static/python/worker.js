// Loads Pyodide from where JupyterLite does, and hands each request to runner.py.

const SITE = new URL("../..", location);
const FILES = 9; // about how many are fetched, for the progress bar
const plainFetch = fetch;
let fetched = 0;

function failToFetch(address) {
  const trouble =
    `Python could not be downloaded from ${new URL(address).host}. Check your connection and any ` +
    "blocker, and try again, or do this one in the chapter's notebook. What you typed is still here.";
  postMessage({ trouble });
  return new Promise(() => {}); // the page ends this worker
}

const downloading = () => postMessage({ stage: "Downloading Python (about 25 MB, once)…", part: Math.min(0.8, (0.8 * fetched) / FILES) });

// Pyodide waits for ever, or carries on without a package, if a download fails.
self.fetch = async (address, options) => {
  const body = await plainFetch(address, options).then((reply) => reply.ok && reply.blob()).catch(() => null);
  if (!body) return failToFetch(address);
  fetched += 1;
  downloading();
  return new Response(body);
};

async function load() {
  downloading();
  const lite = new URL("lite/", SITE);
  const config = await (await fetch(new URL("jupyter-lite.json", lite))).json();
  const settings = Object.values(config["jupyter-config-data"].litePluginSettings);
  const address = new URL(settings.find((each) => each.pyodideUrl).pyodideUrl, lite);
  const wheel = new URL(`pypi/${new URL(location).searchParams.get("wheel")}`, lite).href;
  const { loadPyodide } = await import(address).catch(() => failToFetch(address));
  const pyodide = await loadPyodide({ packages: ["numpy", "sympy", "tqdm", wheel], env: { TQDM_DISABLE: "1" } })
    .catch(() => failToFetch(address));
  pyodide.FS.writeFile("runner.py", await (await fetch(new URL("_static/runner.py", SITE))).text());
  postMessage({ stage: "Starting Python…", part: 0.9 });
  return pyodide.pyimport("runner");
}

const loading = load();

onmessage = async ({ data }) => {
  try {
    const runner = await loading;
    postMessage({ stage: "Running…", running: true });
    postMessage({ reply: JSON.parse(runner.answer(JSON.stringify(data), (printed) => postMessage({ printed }))) });
  } catch (problem) {
    postMessage({ trouble: `Python broke down, and will start afresh if you try again. (${String(problem).slice(-200)})` });
  }
};
