// Saves a notebook that uses cardlib whenever one of its cells is run.
//
// A short autosave interval would not do. JupyterLab stretches it to ten times the last save's
// length, lets saves overlap, and would apply it to every document of a shared installation.
(() => {
  const PAUSE = 500; // Milliseconds. A quick cell and its output go into one save.
  const watched = new WeakSet();

  // JupyterLab takes the first of two overlapping saves for someone else's change to the file,
  // and marks an edit that was made during a save as saved.
  function saveInTurns(context) {
    const save = context.save.bind(context);
    let last = Promise.resolve();
    let edited = false;
    context.model.contentChanged.connect(() => (edited = true));
    async function turn() {
      if (context.isDisposed) return;
      edited = false;
      await save();
      if (edited && !context.isDisposed) context.model.dirty = true;
    }
    context.save = () => (last = last.then(turn, turn));
  }

  function saveOnRun(app, context) {
    let takesTurns = false;
    let wanted = false;
    let saving = false;

    const applies = () =>
      app.commands.isToggled("docmanager:toggle-autosave") &&
      context.contentsModel?.writable &&
      !context.model.collaborative &&
      [...context.model.cells].some(cell => /\bcard(lib|tutor)\b/.test(cell.sharedModel.getSource()));

    async function onMessage(_, { msg }) {
      if (!["execute_request", "execute_reply"].includes(msg.header.msg_type)) return;
      wanted = true;
      if (saving || context.isDisposed || !applies()) return;
      if (!takesTurns) saveInTurns(context);
      saving = takesTurns = true;
      try {
        while (wanted) {
          await new Promise(resolve => setTimeout(resolve, PAUSE));
          wanted = false;
          await context.save();
        }
      } catch {
        // JupyterLab has shown the error, or the learner chose Cancel. The next run tries again.
      }
      saving = false;
    }

    const listen = () => context.sessionContext.session?.kernel?.anyMessage.connect(onMessage);
    context.sessionContext.kernelChanged.connect(listen);
    listen();
  }

  function activate(app) {
    function watchCurrent() {
      const context = app.shell.currentWidget?.context;
      if (context?.model.cells && !watched.has(context)) {
        watched.add(context);
        saveOnRun(app, context);
      }
    }
    app.shell.currentChanged?.connect(watchCurrent);
    app.restored.then(watchCurrent);
  }

  // JupyterLab loads an extension as a module-federation container. This one shares no module,
  // so it needs no build.
  const plugin = { id: "cardlib-save-on-run:plugin", autoStart: true, activate };
  (window._JUPYTERLAB ??= {})["cardlib-save-on-run"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
