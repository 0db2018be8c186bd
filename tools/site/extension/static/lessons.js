// A saved lesson hides the site's own. After a newer build, drop those that nobody wrote in.
import { lessons as latest } from "./build.js";

export { latest };

const SITE = new URL("../../../", import.meta.url);
const RECORD = `cardlib lessons ${SITE.pathname}`;

// What is written in a notebook, whether or not it was run. tools/site_lite.py does the same.
export async function digest({ cells }) {
  const written = cells.map((cell) => [cell.source].flat().join("").trim()).filter(Boolean);
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(written.join("\0")));
  return Array.from(new Uint8Array(hash), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Returns the lessons that have a newer version, but were kept for the learner's changes.
export async function refreshLessons(contents) {
  const record = JSON.parse(localStorage.getItem(RECORD)) ?? { version: 1, given: {} };
  if (record.version !== 1) return [];
  const outdated = [];
  for (const [name, newest] of Object.entries(latest)) {
    const earlier = record.given[name] ?? [];
    if (earlier.length && earlier.at(-1) !== newest) {
      await fetch(new URL(`files/${name}`, SITE), { cache: "reload" });
      const theirs = await digest((await contents.get(name, { content: true })).content);
      if (earlier.includes(theirs)) await contents.delete(name);
      else if (theirs !== newest) outdated.push(name);
    }
    record.given[name] = [...earlier.filter((known) => known !== newest), newest];
  }
  localStorage.setItem(RECORD, JSON.stringify(record));
  return outdated;
}

// The first free name of 03_trumps.old-1.ipynb, 03_trumps.old-2.ipynb...
export async function freeName(contents, path) {
  for (let number = 1; ; number++) {
    const name = path.replace(/(\.[^./]*)?$/, `.old-${number}$&`);
    if (!(await contents.get(name).catch(() => null))) return name;
  }
}

// Renaming the learner's lesson uncovers the site's own.
export async function freshCopy(app, name) {
  const { contents } = app.serviceManager;
  const kept = await freeName(contents, name);
  await contents.rename(name, kept);
  await app.commands.execute("docmanager:open", { path: name });
  return kept;
}
