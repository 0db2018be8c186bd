// What the course adds to JupyterLite: the bar at the top, and the start-up of every other part.
import { element } from "./element.js";
import { freshCopy, latest, refreshLessons } from "./lessons.js";
import { hideFilesOnceOpened, keepInAddress } from "./opening.js";
import { combineKernelsProgress } from "./progress.js";
import { askToKeepStorage, saveWithoutWidgets } from "./saving.js";
import { bringBack, download } from "./work.js";

const WHERE_WORK_IS = "Your work is kept in this browser only. Safari may clear it after a week away.";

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

  function bar(app) {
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
    const notice = element("span", {}, `${WHERE_WORK_IS}${limit}`);
    const parts = [notice, get, put, chooser];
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
      app.shell.add(bar(app), "header");
      saveWithoutWidgets(app.serviceManager.contents);
      combineKernelsProgress(app.serviceManager.contents);
      askToKeepStorage();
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
