// The line of the top bar that says what Python is doing, and offers a restart when it is stuck.
import { element } from "./element.js";

const STARTING = ["initializing", "connecting", "starting", "restarting", "unknown"];
const INTERRUPT_COMMANDS = ["notebook:interrupt-kernel", "console:interrupt-kernel"];
// A download that stalls reports no error, so a start that takes this long gets the button too.
const SLOW_START_MS = 60_000;
// A cell that is about to end by itself needs no restart.
const STOP_GRACE_MS = 1_000;

const NOTHING = { text: "" };
const IS_STARTING = { text: "Python is starting. This can take a minute." };
const SLOW_START = {
  text: "Python has not started yet. The network may be slow: wait, or try again.",
  offersRestart: true,
};
const CANNOT_STOP = {
  text: "On this site, ■ cannot stop a running cell. A restart stops it, and your code is kept.",
  offersRestart: true,
};
const RESTARTED = { text: "Python has restarted. Run your cells again, from the top." };
const NO_KEYBOARD = { text: "No keyboard? Tap a cell, then ▶ above it. That does what Shift+Enter does." };

// Python's errors come with a whole traceback, which JupyterLite puts in its log console.
function failedStart(reason) {
  const lastLine = String(reason).trim().split("\n").at(-1);
  return { text: `Python did not start. ${lastLine}`, offersRestart: true };
}

// Follows the Python of one notebook or console, and calls `changed` when there may be news.
class PythonWatcher {
  #session;
  #failures;
  #changed;
  #slowStartTimer = null;
  #startIsSlow = false;
  #stopWasIgnored = false;
  #hasRunACell = false;
  #wasRestarted = false;

  constructor(sessionContext, failures, changed) {
    this.#session = sessionContext;
    this.#failures = failures;
    this.#changed = changed;
    sessionContext.statusChanged.connect(() => this.#followStatus());
    sessionContext.connectionStatusChanged.connect(() => this.#followStatus());
    sessionContext.kernelChanged.connect(() => this.#followStatus());
    sessionContext.iopubMessage.connect((_, { header }) => {
      if (header.msg_type !== "execute_input") return;
      this.#hasRunACell = true;
      this.#wasRestarted = false;
      changed();
    });
    this.#followStatus();
  }

  get #status() {
    return this.#session.kernelDisplayStatus;
  }

  get notice() {
    const failure = this.#failures.get(this.#session.session?.kernel?.id);
    if (failure) return failedStart(failure);
    if (STARTING.includes(this.#status)) return this.#startIsSlow ? SLOW_START : IS_STARTING;
    if (this.#stopWasIgnored) return CANNOT_STOP;
    if (this.#wasRestarted) return RESTARTED;
    if (!this.#hasRunACell && matchMedia("(pointer: coarse)").matches) return NO_KEYBOARD;
    return NOTHING;
  }

  #followStatus() {
    if (this.#status !== "busy") this.#stopWasIgnored = false;
    if (STARTING.includes(this.#status)) {
      this.#slowStartTimer ??= setTimeout(() => {
        this.#startIsSlow = true;
        this.#changed();
      }, SLOW_START_MS);
    } else {
      this.#forgetSlowStart();
    }
    this.#changed();
  }

  #forgetSlowStart() {
    clearTimeout(this.#slowStartTimer);
    this.#slowStartTimer = null;
    this.#startIsSlow = false;
  }

  // JupyterLite's ■ only cancels the cells that are waiting their turn.
  stopWasPressed() {
    if (this.#status !== "busy") return;
    const timer = setTimeout(() => {
      this.#stopWasIgnored = true;
      this.#changed();
    }, STOP_GRACE_MS);
    const cancel = () => {
      clearTimeout(timer);
      this.#session.statusChanged.disconnect(cancel);
    };
    this.#session.statusChanged.connect(cancel);
  }

  async restart() {
    this.#wasRestarted = this.#hasRunACell;
    this.#forgetSlowStart();
    await this.#session.restartKernel();
  }
}

// Why each kernel failed to start, by its id. JupyterLite itself goes on showing "starting".
function failuresToStart(kernelClient, changed) {
  const failures = new Map();
  kernelClient.changed.connect((_, { type, key: id, newValue: kernel }) => {
    failures.delete(id); // A restarted kernel keeps its id.
    if (type === "remove") return;
    kernel.ready.catch((reason) => {
      if (kernel.isDisposed) return;
      failures.set(id, reason);
      changed();
    });
  });
  return failures;
}

export function pythonStatusPlugin({ Widget, IKernelClient }) {
  return {
    id: "cardlib:python-status",
    autoStart: true,
    requires: [IKernelClient],
    activate(app, kernelClient) {
      const watchers = new WeakMap();
      const watcherInFront = () => watchers.get(app.shell.currentWidget?.sessionContext);

      const words = element("span", { role: "status" });
      const button = element("button", { onclick: () => watcherInFront().restart() }, "Restart Python");
      const line = new Widget({ node: element("div", { id: "cardlib-python" }, words, button) });
      function update() {
        const { text, offersRestart } = watcherInFront()?.notice ?? NOTHING;
        if (words.textContent !== text) words.textContent = text; // A screen reader reads each change.
        button.hidden = !offersRestart;
        line.setHidden(!text);
      }

      const failures = failuresToStart(kernelClient, update);
      app.shell.currentChanged.connect((_, { newValue: tab }) => {
        const session = tab?.sessionContext;
        if (session && !watchers.has(session)) {
          watchers.set(session, new PythonWatcher(session, failures, update));
        }
        update();
      });
      app.commands.commandExecuted.connect((_, { id }) => {
        if (INTERRUPT_COMMANDS.includes(id)) watcherInFront()?.stopWasPressed();
      });
      app.shell.add(line, "header");
      update();
      app.restored.then(() => growWithText(line.parent));
    },
  };
}

// The header makes each line as high as its `min-height`, but text wraps on a narrow screen.
function growWithText(header) {
  header.spacing = 0;
  for (const { node } of header.widgets) {
    const words = node.querySelector("span");
    new ResizeObserver(() => {
      node.style.setProperty("--text-height", `${words.offsetHeight}px`);
      header.fit();
    }).observe(words);
  }
}
