from types import SimpleNamespace

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from cardtutor.course.folder import update
from cardtutor.course.saving import WIDGET_VIEW, drop_widgets


@pytest.mark.parametrize(
    ("path", "dropped"),
    [
        ("mes leçons/03_trumps.ipynb", True),
        ("/mes leçons/notes/mine.ipynb", True),
        ("source/03_trumps.ipynb", True),
        ("thesis.ipynb", False),
    ],
)
def test_widgets_are_saved_as_pictures_in_a_course_only(mine, tmp_path, path, dropped):
    update(mine)
    picker = new_output("display_data", {"text/html": "cards", WIDGET_VIEW: {"model_id": "1"}})
    cells = [new_markdown_cell(), new_code_cell(outputs=[new_output("stream"), picker])]
    notebook = new_notebook(cells=cells, metadata={"widgets": {}})
    manager = SimpleNamespace(root_dir=str(tmp_path))
    drop_widgets(
        model={"type": "notebook", "content": notebook}, path=path, contents_manager=manager
    )
    data = notebook.cells[1].outputs[1].data
    assert data["text/html"] == "cards"
    assert (WIDGET_VIEW not in data) == ("widgets" not in notebook.metadata) == dropped
