// A worker that makes or opens one zip with Python's zipfile, as browsers have no such thing.
import { loadPlainPyodide, runModule } from "./runtime.js";

onmessage = async ({ data }) => {
  try {
    const pyodide = await loadPlainPyodide();
    const archive = await runModule(pyodide, "archive.py");
    const [[action, argument]] = Object.entries(data);
    const { result, error } = archive
      .get("answer")(action, pyodide.toPy(argument))
      .toJs({ dict_converter: Object.fromEntries });
    postMessage({ result, error });
  } catch (error) {
    postMessage({ error: error.message });
  }
};
