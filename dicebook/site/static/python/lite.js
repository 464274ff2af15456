// Added to JupyterLite's page: it says why Python will not start, and when a copy is out of date.

function announce(words, action, act) {
  const bar = Object.assign(document.createElement("div"), { role: "alert", textContent: `${words} ` });
  bar.style.cssText = "position:fixed;inset:auto 0 0;z-index:9999;padding:1em;font:16px/1.5 sans-serif;color:#000;background:#ffe9c7";
  for (const [text, run] of [[action, act], ["Dismiss", () => {}]]) {
    const button = Object.assign(document.createElement("button"), { textContent: text });
    button.style.cssText = "margin:0.25em;padding:0.5em 1em;font:inherit";
    button.onclick = () => (bar.remove(), run());
    bar.append(button);
  }
  document.body.append(bar);
}

async function checkPython() {
  const config = await (await fetch("../jupyter-lite.json")).json();
  const settings = Object.values(config["jupyter-config-data"].litePluginSettings);
  const address = new URL(settings.find((each) => each.pyodideUrl).pyodideUrl, new URL("..", location));
  const reply = await fetch(address, { signal: AbortSignal.timeout(30_000) }).catch(() => null);
  const advice = "so no cell will run. Check your connection and any blocker, or download the notebook and run it elsewhere.";
  if (!reply?.ok) announce(`Python could not be downloaded from ${address.host}, ${advice}`, "Try again", () => location.reload());
}

/** The browser's copy of a notebook hides the site's. Each says which edition it began as. */
async function checkEdition(app, { context }) {
  await context.ready;
  const path = context.path;
  const reply = await fetch(`../files/${encodeURI(path)}`, { cache: "no-cache" });
  if (!reply.ok || (await reply.json()).metadata.edition === context.model.getMetadata("edition")) return;
  const kept = path.replace(/\.ipynb$/, ` (my copy ${new Date().toISOString().slice(0, 19).replace(/:/g, ".")}).ipynb`);
  announce(`This is your own copy of ${path}, and the book's has been corrected since.`, "Keep mine, and open a fresh copy", async () => {
    await context.save();
    await app.serviceManager.contents.rename(path, kept);
    await app.commands.execute("docmanager:open", { path });
  });
}

async function watchApp() {
  while (!window.jupyterapp) await new Promise((done) => setTimeout(done, 100));
  const app = window.jupyterapp;
  await app.restored;
  // Opening a notebook also opens the list of files, which fills a phone.
  const makeRoom = () => innerWidth < 760 && !app.shell.leftCollapsed && app.shell.collapseLeft();
  app.shell.layoutModified.connect(makeRoom);
  for (const use of ["pointerdown", "keydown"]) addEventListener(use, () => app.shell.layoutModified.disconnect(makeRoom), true);
  makeRoom();
  const seen = new WeakSet();
  const look = () => {
    const open = app.shell.currentWidget;
    if (!open?.context?.path.endsWith(".ipynb") || seen.has(open)) return;
    seen.add(open);
    checkEdition(app, open);
  };
  app.shell.currentChanged.connect(look);
  look();
}

checkPython();
watchApp();
