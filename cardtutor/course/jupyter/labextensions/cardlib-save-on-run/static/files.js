// Files through Jupyter's contents API, on a server and in JupyterLite. The site uses these too.
import { sameWriting, writingOf } from "./writing.js";

export const nameOf = (path) => path.split("/").at(-1);
const folderOf = (path) => path.split("/").slice(0, -1).join("/");

// Makes this browser's tabs take turns with a file. A page served over plain http has no locks.
export function withFileLock(path, action) {
  return navigator.locks ? navigator.locks.request(`cardlib ${path}`, action) : action();
}

// A file without its content, or null if there is none.
export async function find(contents, path) {
  try {
    return await contents.get(path, { content: false, hash: true });
  } catch (error) {
    // JupyterLite's error has no status or type of its own.
    if (error.response?.status === 404 || error.message.startsWith("Could not find")) return null;
    throw error;
  }
}

// A file as a notebook or as text, whichever `like` is. A damaged one comes as it is stored.
export async function read(contents, path, like) {
  const [type, format] = like.type === "notebook" ? ["notebook", "json"] : ["file", "text"];
  const file = await contents.get(path, { content: true, type, format }).catch(() => null);
  if (file && (type === "file" || Array.isArray(file.content.cells))) {
    return { type, format, content: file.content };
  }
  const damaged = await contents.get(path, { content: true, type: "file" });
  return { type: "file", format: damaged.format, content: damaged.content };
}

export async function makeFoldersFor(contents, path) {
  const folder = folderOf(path);
  if (!folder || (await find(contents, folder))) return;
  await makeFoldersFor(contents, folder);
  await contents.save(folder, { type: "directory", format: "json" });
}

// 03_trumps.ipynb gives 03_trumps.old-1.ipynb. A Python file's copy ends in .txt, or pytest would
// collect test_poker.old-1.py and fail to import it.
export function copyName(path, label, number) {
  const name = path.replace(/(\.[^./]*)?$/, `.${label}-${number}$&`);
  return name.endsWith(".py") ? `${name}.txt` : name;
}

// The names that copies with this label have taken, and the first one that is free.
export async function copyNames(contents, path, label) {
  const taken = [];
  for (let number = 1; ; number++) {
    const name = copyName(path, label, number);
    if (!(await find(contents, name))) return { taken, free: name };
    taken.push(name);
  }
}

// Stores `file` beside `path`, unless a copy with its writing is there. Returns the copy's path.
export async function keepCopy(contents, path, file, label) {
  for (const anyLabel of ["old", "other"]) {
    const { taken } = await copyNames(contents, path, anyLabel);
    for (const name of taken) {
      if (sameWriting(writingOf(await read(contents, name, file)), writingOf(file))) return name;
    }
  }
  const { free } = await copyNames(contents, path, label);
  await contents.save(free, file);
  return free;
}
