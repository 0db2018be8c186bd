// All of a learner's files as one zip, and back. Nothing that they wrote is overwritten.
import {
  copyNames,
  find,
  keepCopy,
  makeFoldersFor,
  withFileLock,
} from "../../cardlib-save-on-run/static/files.js";
import { fileFrom } from "../../cardlib-save-on-run/static/tab.js";
import { bytesOf, fileOf, jsonIn } from "./bytes.js";
import { digest, isUntouched } from "./lessons.js";
import { combine, PROGRESS, progressIn, storedProgress, storeProgress } from "./progress.js";

// In a Python of its own, so that it works while a lesson's kernel is stuck.
function inWorker(message) {
  const worker = new Worker(new URL("archive.js", import.meta.url), { type: "module" });
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data.result));
    worker.onerror = () => reject(new Error("The site could not be reached. Try again."));
    worker.postMessage(message);
  }).finally(() => worker.terminate());
}

const openTabs = (app) => [...app.shell.widgets("main")].filter((tab) => tab.context);

// Returns the contexts of the documents that could not be saved.
async function saveAll(app) {
  const unsaved = [];
  for (const context of new Set(openTabs(app).map((tab) => tab.context))) {
    if (context.model.dirty) await context.save().catch(() => unsaved.push(context));
  }
  return unsaved;
}

// A list of [path, bytes].
async function filesIn(contents, path) {
  const file = await contents.get(path, { content: true });
  if (file.type !== "directory") return [[path, bytesOf(file)]];
  const shown = file.content.filter(({ name }) => !name.startsWith(".") && name !== "__pycache__");
  return (await Promise.all(shown.map((child) => filesIn(contents, child.path)))).flat();
}

export async function download(app) {
  const { contents } = app.serviceManager;
  const unsaved = await saveAll(app);
  const files = await filesIn(contents, "");
  // When the browser's storage is full, the download is the one way to keep what is in a tab.
  for (const context of unsaved) {
    const { free } = await copyNames(contents, context.path, "unsaved");
    files.push([free, bytesOf(fileFrom(context))]);
  }
  const zip = await inWorker({ pack: files });
  const href = URL.createObjectURL(new Blob([zip], { type: "application/zip" }));
  Object.assign(document.createElement("a"), { href, download: "cardlib-work.zip" }).click();
}

// A notebook that cannot be read as one stays bytes, like any other file.
function asFile(path, bytes) {
  const file = fileOf(bytes);
  const content = path.endsWith(".ipynb") ? jsonIn(file) : null;
  return Array.isArray(content?.cells) ? { type: "notebook", format: "json", content } : file;
}

function isUnreadable(path, file) {
  if (path === PROGRESS) return !progressIn(file);
  return path.endsWith(".ipynb") && file.type !== "notebook";
}

async function storedFile(contents, path) {
  if (!(await find(contents, path))) return null;
  return asFile(path, bytesOf(await contents.get(path, { content: true })));
}

const fingerprint = (file) => (file.type === "notebook" ? digest(file.content) : file.content);

// The next two functions return { isNew, remark }: whether the zip's file added anything, and what
// the learner must be told about it.

async function bringFile(contents, path, fromZip) {
  const here = await storedFile(contents, path);
  const zipPrint = await fingerprint(fromZip);
  const herePrint = here && (await fingerprint(here));
  if (zipPrint === herePrint || isUntouched(path, zipPrint)) return { isNew: false };

  if (here && isUnreadable(path, fromZip)) {
    const copy = await keepCopy(contents, path, fromZip, "other");
    const remark = `${path} is still the one from this browser. The zip's cannot be read, and is kept as ${copy}`;
    return { isNew: true, remark };
  }
  let remark;
  if (here && !isUntouched(path, herePrint)) {
    const copy = await keepCopy(contents, path, here, "old");
    remark = `${path} is now the one from the zip. The one from this browser is kept as ${copy}`;
  }
  await makeFoldersFor(contents, path);
  await contents.save(path, fromZip);
  return { isNew: true, remark };
}

async function bringProgress(contents, path, fromZip) {
  const here = await storedProgress(contents);
  const zipped = progressIn(fromZip);
  if (!here || !zipped) return bringFile(contents, path, fromZip);
  // Starting from `here` keeps its order, so that a zip which adds nothing changes nothing.
  const combined = combine(combine(here, zipped), here);
  if (JSON.stringify(combined) === JSON.stringify(here)) return { isNew: false };
  await storeProgress(contents, combined);
  return { isNew: true, remark: "The passes and interviews in the zip were added to yours." };
}

function summary(count) {
  if (count === 0) return "Everything in it was here already.";
  return count === 1 ? "1 file was brought back." : `${count} files were brought back.`;
}

// Returns what to tell the learner, as a list of paragraphs.
export async function bringBack(app, zip) {
  const { contents } = app.serviceManager;
  const files = await inWorker({ unpack: new Uint8Array(await zip.arrayBuffer()) });
  const [unsaved] = await saveAll(app);
  if (unsaved) throw new Error(`${unsaved.path} could not be saved, so nothing was brought back.`);
  openTabs(app).forEach((tab) => tab.dispose()); // They show the files as they were.

  const outcomes = [];
  for (const [path, bytes] of files) {
    const bring = path === PROGRESS ? bringProgress : bringFile;
    outcomes.push(await withFileLock(path, () => bring(contents, path, asFile(path, bytes))));
  }
  const remarks = outcomes.map(({ remark }) => remark).filter(Boolean);
  return [summary(outcomes.filter(({ isNew }) => isNew).length), ...remarks];
}
