// The kernel takes this module for Pyodide, and so starts with the course installed.
import { pyodideUrl, startPackages } from "./build.js";

const PYODIDE = new URL(pyodideUrl, import.meta.url);

async function fetchOurs(name) {
  const response = await fetch(new URL(name, import.meta.url), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name} could not be fetched (${response.status}).`);
  return response;
}

export async function loadPlainPyodide(options = {}) {
  const { loadPyodide } = await import(PYODIDE).catch(() => {
    const advice = "If your school blocks it, your teacher can build the site with --pyodide.";
    const elsewhere = PYODIDE.origin !== location.origin;
    throw new Error(`Python could not be fetched from ${PYODIDE.host}. ${elsewhere ? advice : ""}`);
  });
  return loadPyodide({ ...options, indexURL: new URL(".", PYODIDE).href });
}

// Returns the module's names.
export async function runModule(pyodide, filename) {
  const globals = pyodide.toPy({ __name__: "cardlib_in_the_browser" });
  pyodide.runPython(await (await fetchOurs(filename)).text(), { globals, filename });
  return globals;
}

// The kernel's own Python code is imported later, so IPython's settings must load the extension.
function addOutputLimits(pyodide, sitePackages, source) {
  pyodide.FS.writeFile(`${sitePackages}/cardlib_output_limits.py`, source);
  pyodide.FS.mkdirTree("/etc/ipython");
  pyodide.FS.writeFile(
    "/etc/ipython/ipython_config.py",
    'c.InteractiveShellApp.extensions = ["cardlib_output_limits"]',
  );
}

export async function loadPyodide(options) {
  const [pyodide, packages, outputLimits] = await Promise.all([
    loadPlainPyodide({ ...options, packages: startPackages }),
    fetchOurs("packages.zip").then((response) => response.arrayBuffer()),
    fetchOurs("output_limits.py").then((response) => response.text()),
  ]);
  const sitePackages = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(packages, "zip", { extractDir: sitePackages });
  addOutputLimits(pyodide, sitePackages, outputLimits);
  await runModule(pyodide, "on_demand.py");
  return pyodide;
}
