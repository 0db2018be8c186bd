// All of a learner's files as one zip, and back. Nothing that they wrote is overwritten.
import { digest, freeName, latest } from "./lessons.js";

// In a Python of its own, so that it works while a lesson's kernel is stuck.
function inWorker(message) {
  const worker = new Worker(new URL("archive.js", import.meta.url), { type: "module" });
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data.result));
    worker.onerror = () => reject(new Error("The site could not be reached. Try again."));
    worker.postMessage(message);
  }).finally(() => worker.terminate());
}

const openDocuments = (app) => [...app.shell.widgets("main")].filter((tab) => tab.context);

const saveAll = (app) => Promise.all(openDocuments(app).map(({ context }) => context.save()));

function bytesOf({ format, content }) {
  if (format === "base64") return Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  return new TextEncoder().encode(format === "json" ? JSON.stringify(content, null, 1) : content);
}

function modelOf(path, bytes) {
  if (path.endsWith(".ipynb")) {
    try {
      const content = JSON.parse(new TextDecoder().decode(bytes));
      if (Array.isArray(content.cells)) return { type: "notebook", format: "json", content };
    } catch {} // Reported below.
    throw new Error(`${path} cannot be read as a notebook. Nothing was changed.`);
  }
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return { type: "file", format: "base64", content };
}

async function filesIn(contents, path) {
  const model = await contents.get(path, { content: true });
  if (model.type !== "directory") return [[path, bytesOf(model)]];
  const shown = model.content.filter(({ name }) => !name.startsWith(".") && name !== "__pycache__");
  return (await Promise.all(shown.map((child) => filesIn(contents, child.path)))).flat();
}

export async function download(app) {
  await saveAll(app);
  const zip = await inWorker({ pack: await filesIn(app.serviceManager.contents, "") });
  const href = URL.createObjectURL(new Blob([zip], { type: "application/zip" }));
  Object.assign(document.createElement("a"), { href, download: "cardlib-work.zip" }).click();
}

const fingerprint = (model) => (model.type === "notebook" ? digest(model.content) : bytesOf(model).join());

// Returns what to tell the learner.
export async function bringBack(app, zip) {
  const { contents } = app.serviceManager;
  const files = await inWorker({ unpack: new Uint8Array(await zip.arrayBuffer()) });
  const models = files.map(([path, bytes]) => [path, modelOf(path, bytes)]);
  await saveAll(app);
  openDocuments(app).forEach((tab) => tab.dispose()); // An open one would save itself back.
  const kept = [];
  let count = 0;
  for (const [path, model] of models) {
    const here = await contents.get(path, { content: true }).catch(() => null);
    const [ours, theirs] = await Promise.all([here && fingerprint(here), fingerprint(model)]);
    if (theirs === ours || theirs === latest[path]) continue;
    if (here && ours !== latest[path]) {
      kept.push(await freeName(contents, path));
      await contents.rename(path, kept.at(-1));
    }
    for (const { index } of path.matchAll("/")) {
      await contents.save(path.slice(0, index), { type: "directory", format: "json" });
    }
    await contents.save(path, model);
    count++;
  }
  const brought = count === 1 ? "1 file was brought back." : `${count} files were brought back.`;
  return [
    count ? brought : "Everything in it was here already.",
    ...(kept.length ? [`What was here before is kept as ${kept.join(", ")}`] : []),
  ];
}
