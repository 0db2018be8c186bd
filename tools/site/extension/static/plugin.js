// The bar that says where work is kept, and how a lesson is opened and saved in the browser.
import { freshCopy, latest, refreshLessons } from "./lessons.js";
import { bringBack, download } from "./work.js";

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const KERNELSPEC = { display_name: "Python 3", language: "python", name: "python3" };
const STARTING = ["initializing", "connecting", "starting", "restarting", "unknown"];

const element = (name, properties, ...children) => {
  const node = Object.assign(document.createElement(name), properties);
  node.append(...children);
  return node;
};

// A saved widget outlives its kernel, and then shows "model not found": save its still picture.
// The kernel is named as a local course names it, so that the file opens there too.
function saveWithoutWidgets(contents) {
  const save = contents.save.bind(contents);
  contents.save = (path, model) => {
    if (model?.type !== "notebook" || !model.content?.cells) return save(path, model);
    const content = structuredClone(model.content);
    content.metadata = { ...content.metadata, kernelspec: KERNELSPEC };
    delete content.metadata.widgets;
    for (const cell of content.cells) {
      for (const output of cell.outputs ?? []) delete output.data?.[WIDGET_VIEW];
    }
    return save(path, { ...model, content });
  };
}

// JupyterLab's own autosave lets saves overlap, and then reports a change by someone else.
function saveAfterEachChange(context) {
  const save = context.save.bind(context);
  const turn = () => context.isDisposed || save();
  let [last, timer] = [Promise.resolve(), 0];
  context.save = () => (last = last.then(turn, turn));
  const saveSoon = () => {
    timer ||= setTimeout(() => {
      timer = 0;
      context.save();
    }, 500);
  };
  context.ready.then(() => context.model.contentChanged.connect(saveSoon));
}

function saveEveryDocument(app) {
  const watched = new WeakSet();
  app.shell.currentChanged.connect((_, { newValue: tab }) => {
    if (!tab?.context || watched.has(tab.context)) return;
    watched.add(tab.context);
    saveAfterEachChange(tab.context);
  });
}

// Every open notebook starts a Python of its own, so a reload opens only the one in front.
function keepInAddress(app) {
  const update = () => {
    const path = app.shell.currentWidget?.context?.path;
    if (!path) return;
    const address = new URL(location);
    address.searchParams.set("path", encodeURIComponent(path)); // JupyterLite decodes it twice.
    history.replaceState(history.state, "", address);
  };
  app.shell.currentChanged.connect(update);
  app.serviceManager.contents.fileChanged.connect(update);
  update();
}

// A link ends by showing its lesson in the file list, which leaves a tablet's cards too small to tap.
function hideFilesOnceOpened(app) {
  app.commands.commandExecuted.connect(async function hide(commands, { id, result }) {
    if (id !== "docmanager:show-in-file-browser") return;
    commands.commandExecuted.disconnect(hide);
    await result;
    app.shell.collapseLeft();
  });
}

// Until Python is up, a cell that was run shows only [*], which looks like a hang.
function startingNotice(app, failures) {
  const notice = element("b", { role: "status" });
  let failed = false;
  const update = () => {
    const status = app.shell.currentWidget?.sessionContext?.kernelDisplayStatus;
    const starting = !failed && STARTING.includes(status);
    notice.textContent = starting ? "Python is starting. This can take a minute." : "";
  };
  app.shell.currentChanged.connect((_, { newValue: tab }) => {
    tab?.sessionContext?.statusChanged.connect(update);
    tab?.sessionContext?.connectionStatusChanged.connect(update);
    update();
  });
  failures.addEventListener("message", () => {
    failed = true;
    update();
  });
  return notice;
}

export function makePlugin({ Widget, Dialog, Notification, showDialog }) {
  const tell = (title, ...lines) => {
    const node = element("div", {}, ...lines.map((line) => element("p", {}, line)));
    return showDialog({ title, body: new Widget({ node }), buttons: [Dialog.okButton()] });
  };

  const attempt = async (action) => {
    try {
      await action();
    } catch (error) {
      await tell("That did not work", error.message);
    }
  };

  function bar(app, failures) {
    const busy = async (control, action) => {
      control.disabled = true;
      await attempt(action);
      control.disabled = false;
    };
    const get = element("button", { onclick: () => busy(get, () => download(app)) }, "Download my work");
    const put = element("button", { onclick: () => chooser.click() }, "Bring it back");
    const chooser = element("input", { type: "file", accept: ".zip", hidden: true });
    chooser.onchange = () =>
      busy(put, async () => {
        const [file] = chooser.files;
        chooser.value = "";
        if (!file) return;
        await tell("Your work is back", ...(await bringBack(app, file)));
        location.reload(); // Running kernels remember the old files.
      });
    const limit = navigator.serviceWorker
      ? ""
      : " Progress cannot be kept here: that needs an https address and an ordinary window.";
    const notice = element("span", {}, `Your work is kept in this browser only.${limit}`);
    const parts = [startingNotice(app, failures), notice, get, put, chooser];
    const widget = new Widget({ node: element("div", {}, ...parts) });
    widget.id = "cardlib-bar";
    return widget;
  }

  function offerFreshCopy(app, name) {
    const callback = () =>
      attempt(async () => tell("You have a fresh copy", `Yours is ${await freshCopy(app, name)}`));
    Notification.info(`There is a newer ${name}. Yours is kept.`, {
      autoClose: false,
      actions: [{ label: "Get it beside mine", callback }],
    });
  }

  return {
    id: "cardlib:course",
    autoStart: true,
    // JupyterLite opens the lesson of a link only after this has finished.
    async activate(app) {
      const linked = new URL(location).searchParams.has("path");
      const href = new URL("bar.css", import.meta.url).href;
      document.head.append(element("link", { rel: "stylesheet", href }));
      const failures = new BroadcastChannel("cardlib-python");
      failures.onmessage = ({ data }) => tell("Python did not start", data);
      app.shell.add(bar(app, failures), "header");
      saveWithoutWidgets(app.serviceManager.contents);
      saveEveryDocument(app);
      if (linked && innerWidth < 900) hideFilesOnceOpened(app);
      const outdated = await refreshLessons(app.serviceManager.contents).catch((error) => {
        console.warn("The lessons were not refreshed.", error);
        return [];
      });
      app.restored.then(async () => {
        outdated.forEach((name) => offerFreshCopy(app, name));
        if (!linked) await app.commands.execute("docmanager:open", { path: Object.keys(latest)[0] });
        keepInAddress(app);
      });
    },
  };
}
