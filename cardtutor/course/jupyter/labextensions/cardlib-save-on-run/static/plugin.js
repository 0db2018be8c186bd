// Which documents save themselves, and when. saver.js has what one save does.
//
// A short autosave interval would not do. JupyterLab stretches it to ten times the last save's
// length, lets saves overlap, and would apply it to every document of a shared installation.
import { Notices } from "./notices.js";
import { Saver } from "./saver.js";

const PAUSE_MS = 500; // A quick cell and its output go into one save.
const LONGEST_WAIT_MS = 3000; // For typed text, when changes come with no pause.
const RETRY_MS = 5000;

// On a hub or in a plain `jupyter lab`, other work is left to JupyterLab.
function isCourseWork({ path, model }) {
  if (path.split("/").includes("poker_project")) return true; // Lesson 15's files.
  const cells = model.sharedModel.cells ?? [];
  return cells.some((cell) => /\bcard(lib|tutor)\b/.test(cell.getSource()));
}

const autosaveIsOn = (app) => app.commands.isToggled("docmanager:toggle-autosave");

// Returns the function to call at each change.
function saveSoon(app, context, saver) {
  let pauseTimer = null;
  let deadlineTimer = null;

  function saveAfter(milliseconds) {
    clearTimeout(pauseTimer);
    pauseTimer = setTimeout(save, milliseconds);
  }

  function save() {
    if (context.isDisposed || !context.model.dirty || !autosaveIsOn(app)) return;
    saver.save().catch(() => saveAfter(RETRY_MS)); // The saver has told the learner.
  }

  function atDeadline() {
    deadlineTimer = null;
    // Output alone can wait for its pause: a cell that prints without end makes a huge file.
    if (!context.isDisposed && saver.hasUnsavedWriting()) save();
  }

  return () => {
    saveAfter(PAUSE_MS);
    deadlineTimer ??= setTimeout(atDeadline, LONGEST_WAIT_MS);
  };
}

// A learner who comes back to an old tab should see their newer work before they type.
function catchUpOnReturn(app, context, saver) {
  function catchUp() {
    if (document.hidden || app.shell.currentWidget?.context !== context) return;
    // If the file cannot be reached, the next save will say so.
    if (autosaveIsOn(app)) saver.catchUp().catch(console.warn);
  }

  const listening = new AbortController();
  window.addEventListener("focus", catchUp, { signal: listening.signal });
  document.addEventListener("visibilitychange", catchUp, { signal: listening.signal });
  app.shell.currentChanged?.connect(catchUp);
  context.disposed.connect(() => {
    listening.abort();
    app.shell.currentChanged?.disconnect(catchUp);
  });
}

export function makePlugin({ Notification, PageConfig }) {
  // `cardlib lab` and the site set this: all that they hold is a learner's course.
  const savesEveryDocument = PageConfig.getOption("cardlibSavesEveryDocument") === "true";

  function takeOver(app, context) {
    const notices = new Notices(app, Notification);
    const saver = new Saver(context, app.serviceManager.contents, notices);
    // Ctrl+S, JupyterLab's autosave and closing a tab all call `save`. JupyterLab's own would ask
    // "File Changed" with Overwrite under the Enter key. Both patches last as long as the context.
    const revert = context.revert.bind(context);
    context.save = () => {
      notices.withdrawFailure(); // So that whoever presses Ctrl+S is told again if it fails.
      return saver.save();
    };
    context.revert = () => saver.reload(revert);

    const onChange = saveSoon(app, context, saver);
    context.model.contentChanged.connect(onChange);
    onChange();
    catchUpOnReturn(app, context, saver);
    return saver;
  }

  async function watch(app, context) {
    await context.ready;
    if (context.isDisposed || context.model.collaborative || !context.contentsModel.writable) return;
    if (savesEveryDocument || isCourseWork(context)) {
      takeOver(app, context).noteLoaded();
      return;
    }
    context.model.contentChanged.connect(function onceItIsCourseWork() {
      if (!isCourseWork(context)) return;
      context.model.contentChanged.disconnect(onceItIsCourseWork);
      takeOver(app, context);
    });
  }

  function activate(app) {
    const watched = new WeakSet(); // Two views of one document share a context.
    const extension = {
      createNew(_, context) {
        if (watched.has(context)) return;
        watched.add(context);
        watch(app, context);
      },
    };
    app.docRegistry.addWidgetExtension("Notebook", extension);
    app.docRegistry.addWidgetExtension("Editor", extension);
  }

  return { id: "cardlib-save-on-run:plugin", autoStart: true, activate };
}
