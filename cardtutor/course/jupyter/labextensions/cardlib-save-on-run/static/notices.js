// What a learner is told about the saving of one document. A notification takes no key press, as
// a dialog would. JupyterLab cuts its text at 140 characters.
import { nameOf } from "./files.js";

const BRIEFLY_MS = 10000;

export class Notices {
  #app;
  #notifications;
  #failure = null; // The id of the notification that says that saving fails.

  constructor(app, Notification) {
    this.#app = app;
    this.#notifications = Notification;
  }

  keptTheirs(copy) {
    const message = "This file was also changed elsewhere. Both are kept: the other version is";
    this.#offer(`${message} ${nameOf(copy)}`, copy);
  }

  caughtUp(path, copy) {
    if (copy) {
      const message = "This tab now shows changes made elsewhere. What it showed before is kept as";
      this.#offer(`${message} ${nameOf(copy)}`, copy);
    } else {
      const message = `${nameOf(path)} was changed elsewhere. This tab now shows those changes.`;
      this.#notifications.info(message, { autoClose: BRIEFLY_MS });
    }
  }

  savedAgain(path) {
    const message = `${nameOf(path)} was deleted or renamed elsewhere, so this tab saved it again.`;
    this.#notifications.info(message, { autoClose: false });
  }

  // Said once, however often the save is tried again.
  notSaved(path, error) {
    const message = `${nameOf(path)} is not saved. Keep this tab open. ${error.message || error.name}`;
    this.#failure ??= this.#notifications.error(message, { autoClose: false });
  }

  withdrawFailure() {
    if (this.#failure) this.#notifications.dismiss(this.#failure);
    this.#failure = null;
  }

  #offer(message, path) {
    const callback = () => this.#app.commands.execute("docmanager:open", { path });
    const actions = [{ label: "Open it", callback }];
    this.#notifications.warning(message, { autoClose: false, actions });
  }
}
