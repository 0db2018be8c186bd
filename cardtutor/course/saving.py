"""A Jupyter server extension that saves a course's pickers as their still pictures.

A saved widget outlives its kernel, and then shows "model not found". JupyterLab's saveState
setting only puts that off: it shows a picker that ignores clicks, and the next save drops the
state. Notebooks outside a course are left alone.

When to save is up to the JupyterLab plugin in jupyter/labextensions/.
"""

from pathlib import Path
from typing import Any

from cardtutor.course.location import enclosing

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_PLUGINS = Path(__file__).with_name("jupyter") / "labextensions"


def drop_widgets(model: dict[str, Any], path: str, contents_manager: Any, **_: object) -> None:
    folder = Path(contents_manager.root_dir, path.strip("/")).parent
    if model.get("type") == "notebook" and enclosing(folder, or_unmarked=True):
        notebook = model["content"]
        notebook["metadata"].pop("widgets", None)
        for cell in notebook["cells"]:
            for output in cell.get("outputs", []):
                output.get("data", {}).pop(WIDGET_VIEW, None)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(drop_widgets)
    # An editable install holds a copy of the saving plugin, which `git pull` does not update, so
    # put this package's own first. Extensions load in alphabetical order: JupyterLab's is to come.
    for lab in server.extension_manager.extension_apps.get("jupyterlab", ()):
        lab.extra_labextensions_path = [str(_PLUGINS), *lab.extra_labextensions_path]
