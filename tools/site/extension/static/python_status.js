// The part of the bar that says what Python is doing.
import { element } from "./element.js";

const STARTING = ["initializing", "connecting", "starting", "restarting", "unknown"];

// Until Python is up, a cell that was run shows only [*], which looks like a hang.
export function startingNotice(app, failures) {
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
