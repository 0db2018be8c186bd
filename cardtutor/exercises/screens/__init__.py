"""Exercises whose answer is something to look at: a chart, a widget, or printed text.

Each check has two halves. One runs the answer and records what a person would see, as plain data.
The other judges that record. matplotlib and ipywidgets are imported only by the first half, and
only when such an answer is checked.
"""
