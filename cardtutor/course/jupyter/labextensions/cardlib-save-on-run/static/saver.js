// Saves one open document, and never over writing that it has not seen.
//
// | Since this tab last read or wrote the file | Then                                            |
// | nobody wrote in the file                   | the tab is saved                                |
// | somebody did, and nothing was typed here   | the tab takes the file's version                |
// | somebody did, and text was typed here too  | the file is copied aside, then the tab is saved |
// | the file was deleted or renamed            | the tab is saved under its old name             |
import { find, keepCopy, makeFoldersFor, read, withFileLock } from "./files.js";
import { fileFrom, showFile } from "./tab.js";
import { sameWriting, writingOf } from "./writing.js";

// Tells cheaply whether a file was touched. JupyterLite gives no hash.
const stampOf = (file) => file.hash ?? file.last_modified;

export class Saver {
  #context;
  #contents;
  #notices;
  #stamp; // Of the file, when this tab last read or wrote it.
  #stored = null; // What was written in the file then, if that is known.
  #loaded = []; // What was written in the file when this tab last read it.
  #changes = 0;
  #lastTurn = Promise.resolve();

  constructor(context, contents, notices) {
    this.#context = context;
    this.#contents = contents;
    this.#notices = notices;
    this.#stamp = stampOf(context.contentsModel);
    context.model.contentChanged.connect(() => this.#changes++);
  }

  // Call this when JupyterLab has just put the file in the tab.
  noteLoaded() {
    this.#stamp = stampOf(this.#context.contentsModel);
    this.#stored = this.#loaded = this.#writingHere();
  }

  hasUnsavedWriting() {
    return !sameWriting(this.#writingHere(), this.#stored);
  }

  save() {
    return this.#inTurn(async () => {
      const { saveState } = this.#context;
      saveState.emit("started");
      try {
        await this.#save();
      } catch (error) {
        saveState.emit("failed");
        this.#notices.notSaved(this.#context.path, error);
        throw error;
      }
      saveState.emit("completed");
      this.#notices.withdrawFailure();
    });
  }

  // Shows what was written elsewhere, without waiting for the next save.
  catchUp() {
    return this.#inTurn(async () => {
      const file = await find(this.#contents, this.#context.path);
      if (file && stampOf(file) !== this.#stamp) await this.#meet(file);
    });
  }

  // `revert` is JupyterLab's "Reload from Disk".
  reload(revert) {
    return this.#inTurn(async () => {
      await revert();
      if (!this.#context.isDisposed) this.noteLoaded();
    });
  }

  // Of two overlapping saves, the second would take the first for someone else's change.
  #inTurn(action) {
    const unlessClosed = () => (this.#context.isDisposed ? undefined : action());
    const turn = () => withFileLock(this.#context.path, unlessClosed);
    this.#lastTurn = this.#lastTurn.then(turn, turn);
    return this.#lastTurn;
  }

  #writingHere() {
    return writingOf(fileFrom(this.#context));
  }

  // The tab can be typed in, renamed or closed at every `await`.
  async #save() {
    const context = this.#context;
    const path = context.path;
    const file = await find(this.#contents, path);
    if (context.isDisposed) return;
    if (context.path !== path) return this.#save();
    if (!file) {
      await makeFoldersFor(this.#contents, path);
    } else if (stampOf(file) !== this.#stamp) {
      await this.#meet(file);
      return this.#save(); // Look again: the other writer may not have finished.
    }
    if (context.isDisposed) return;

    const changes = this.#changes;
    const mine = fileFrom(context);
    await this.#contents.save(path, mine);
    this.#stored = writingOf(mine);
    const saved = await find(this.#contents, path);
    if (!saved || context.isDisposed || context.path !== path) return;
    this.#stamp = stampOf(saved);
    context.model.dirty = this.#changes !== changes;
    context._updateContentsModel?.(saved); // Private, and only for the tab's "Last Saved".
    if (!file) this.#notices.savedAgain(path);
  }

  // Afterwards, whatever is written in the file is in the tab, or in a copy.
  async #meet(file) {
    const theirs = await read(this.#contents, file.path, this.#context.contentsModel);
    if (this.#context.isDisposed) return;

    const writing = writingOf(theirs);
    // Otherwise another tab only ran cells, or has the very text that is here.
    const hasNews =
      !sameWriting(writing, this.#stored) && !sameWriting(writing, this.#writingHere());
    if (hasNews && !(await this.#show(theirs))) {
      this.#notices.keptTheirs(await keepCopy(this.#contents, file.path, theirs, "other"));
    }
    this.#stamp = stampOf(file);
    this.#stored = writing;
  }

  // Puts the file's version in the tab, if that takes no unsaved text away. Returns whether it did.
  async #show(theirs) {
    const context = this.#context;
    const mine = fileFrom(context);
    const isReadable = theirs.type === mine.type && theirs.format === mine.format;
    if (!isReadable || this.hasUnsavedWriting()) return false;

    // Text that was typed here and saved may since have been overwritten, and not built upon.
    const writing = writingOf(theirs);
    const wouldVanish = (text) => !this.#loaded.includes(text) && !writing.includes(text);
    let copy = null;
    if (writingOf(mine).some(wouldVanish)) {
      copy = await keepCopy(this.#contents, context.path, mine, "other");
      if (context.isDisposed) return true;
      if (this.hasUnsavedWriting()) return false;
    }
    showFile(context, theirs);
    this.#loaded = writing;
    this.#notices.caughtUp(context.path, copy);
    return true;
  }
}
