"""Exercises whose answer is something to look at: a chart, or a widget.

matplotlib and ipywidgets are imported only when such an answer is checked.
"""
