"""The earlier name of the Jupyter server extension `cardtutor.course.saving`.

An editable install keeps the Jupyter configuration of the day it was made, which may name this.
"""

from cardtutor.course.saving import _jupyter_server_extension_points

__all__ = ["_jupyter_server_extension_points"]
