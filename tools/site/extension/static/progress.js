// Two records of progress are combined, so that neither takes a pass or an interview away.
// cardtutor/course/progress_file.py has the format.
import { find, withFileLock } from "../../cardlib-save-on-run/static/files.js";
import { jsonIn } from "./bytes.js";

export const PROGRESS = "cardlib-progress.json";
const VERSION = 1;
const DRAFT = /^\.cardlib-\w+\.part$/; // As cardtutor/course/atomic.py names it.

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

// The record in a file, or null if it is damaged or of another version.
export function progressIn(file) {
  const record = jsonIn(file);
  if (record?.version !== VERSION) return null;
  const { exercises, interviews } = record;
  if (!isObject(exercises) || !Array.isArray(interviews)) return null;
  return [...Object.values(exercises), ...interviews].every(isObject) ? record : null;
}

function combineExercises(other, preferred) {
  const exercises = { ...other, ...preferred };
  for (const [name, entry] of Object.entries(other)) {
    if (entry.passed === true) exercises[name] = { ...exercises[name], passed: true };
  }
  return exercises;
}

// Of two copies of one interview, the one with more changes is the true one.
function combineInterviews(other, preferred) {
  const byId = new Map();
  for (const interview of [...other, ...preferred]) {
    const id = interview.id ?? JSON.stringify(interview);
    const isBehind = byId.has(id) && interview.revision < byId.get(id).revision;
    if (!isBehind) byId.set(id, interview);
  }
  return [...byId.values()].sort((one, next) => one.created - next.created);
}

// `preferred` decides what cannot be combined, such as the lesson last worked on.
export function combine(other, preferred) {
  return {
    ...other,
    ...preferred,
    exercises: combineExercises(other.exercises, preferred.exercises),
    interviews: combineInterviews(other.interviews, preferred.interviews),
  };
}

export async function storedProgress(contents) {
  if (!(await find(contents, PROGRESS))) return null;
  return progressIn(await contents.get(PROGRESS, { content: true }));
}

export function storeProgress(contents, record) {
  const content = JSON.stringify(record, null, 1);
  return contents.save(PROGRESS, { type: "file", format: "text", content });
}

// A kernel writes a draft, and renames it over the progress file. It cannot lock the file, so
// another kernel may have written since it read. Every kernel's rename comes through the page,
// which can lock: this patches `rename`, for the page's life, to combine the two.
export function combineKernelsProgress(contents) {
  const rename = contents.rename.bind(contents);

  async function addDraft(draft) {
    const stored = await storedProgress(contents);
    const written = progressIn(await contents.get(draft, { content: true }));
    if (!stored || !written) return rename(draft, PROGRESS);
    const saved = await storeProgress(contents, combine(stored, written));
    await contents.delete(draft);
    return saved;
  }

  contents.rename = (from, to) => {
    const isProgress = contents.localPath(to) === PROGRESS && DRAFT.test(contents.localPath(from));
    return isProgress ? withFileLock(PROGRESS, () => addDraft(from)) : rename(from, to);
  };
}
