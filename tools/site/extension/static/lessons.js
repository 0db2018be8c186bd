// A saved lesson hides the site's own. After a newer build, drop those that nobody wrote in.
import { lessons as latest } from "./build.js";
import { copyNames, withFileLock } from "../../cardlib-save-on-run/static/files.js";

export { latest };

const SITE = new URL("../../../", import.meta.url);
const RECORD = `cardlib lessons ${SITE.pathname}`;

// What is written in a notebook, whether or not it was run. tools/site_lite.py does the same.
export async function digest({ cells }) {
  const written = cells.map((cell) => [cell.source].flat().join("").trim()).filter(Boolean);
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(written.join("\0")));
  return Array.from(new Uint8Array(hash), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// `given` has the digest of every version of each lesson that this browser saw, the latest last.
const readRecord = () => JSON.parse(localStorage.getItem(RECORD)) ?? { version: 1, given: {} };

// Whether a digest is that of a lesson in which nobody wrote, from this build or an earlier one.
export function isUntouched(name, lessonDigest) {
  return lessonDigest === latest[name] || Boolean(readRecord().given?.[name]?.includes(lessonDigest));
}

// Deletes the stored lesson if it is an earlier version as the site gave it. Returns whether the
// learner has the newest version afterwards.
async function refresh(contents, name, earlierVersions) {
  await fetch(new URL(`files/${name}`, SITE), { cache: "reload" });
  const stored = await digest((await contents.get(name, { content: true })).content);
  if (!earlierVersions.includes(stored)) return stored === latest[name];
  await contents.delete(name);
  return true;
}

// Returns the lessons that have a newer version, but were kept for the learner's changes.
export async function refreshLessons(contents) {
  const record = readRecord();
  if (record.version !== 1) return [];
  const outdated = [];
  for (const [name, newest] of Object.entries(latest)) {
    const earlier = record.given[name] ?? [];
    if (earlier.length && earlier.at(-1) !== newest) {
      const isNewest = await withFileLock(name, () => refresh(contents, name, earlier));
      if (!isNewest) outdated.push(name);
    }
    record.given[name] = [...earlier.filter((known) => known !== newest), newest];
  }
  localStorage.setItem(RECORD, JSON.stringify(record));
  return outdated;
}

// Renaming the learner's lesson uncovers the site's own. Returns the new name of the learner's.
export async function freshCopy(app, name) {
  const { contents } = app.serviceManager;
  const { free } = await copyNames(contents, name, "old");
  await withFileLock(name, () => contents.rename(name, free));
  await app.commands.execute("docmanager:open", { path: name });
  return free;
}
