"""Widgets whose values live in the view, and so in the URL and the browser's history.

Each takes the `key` that it has in the URL. Further keywords go to Streamlit's widget.
"""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import streamlit as st

from collox.ui.view import choose, view


def select[Option](
    label: str,
    options: Sequence[Option],
    key: str,
    default: Option | None = None,
    *,
    names: Callable[[Any], str] = str,
    is_pinned: bool = False,
    **details: Any,
) -> Option:
    """One option. If the default could be another tomorrow, pin it: the URL then always names it."""
    is_open = details.get("accept_new_options", False)
    default = options[0] if default is None or default not in options else default
    value = next(iter(_among(label, options, key, names, is_open)), default)
    initial, widget = _bound(key, value, None if is_pinned else default)
    offered = [*options, *(item for item in {initial, value} if is_open and item not in options)]
    index = offered.index(initial if initial in offered else value)
    st.selectbox(label, offered, index, names, **widget, **details)
    return value


def select_many[Option](
    label: str,
    options: Sequence[Option],
    key: str,
    default: Sequence[Option] = (),
    *,
    names: Callable[[Any], str] = str,
    **details: Any,
) -> list[Option]:
    default = [item for item in default if item in options]
    values = _among(label, options, key, names, details.get("accept_new_options", False))
    values = default if view().get(key) is None else values
    _, widget = _bound(key, values, default)
    st.multiselect(
        label, list(dict.fromkeys([*options, *values])), values, names, **widget, **details
    )
    return values


def buttons[Option](label: str, options: Sequence[Option], key: str, **details: Any) -> Option:
    """A row of buttons, of which the first is the default."""
    value = next(iter(_among(label, options, key)), options[0])
    _, widget = _bound(key, value, options[0])
    st.segmented_control(label, options, default=value, required=True, **widget, **details)
    return value


def pills[Option](
    label: str,
    options: Sequence[Option],
    key: str,
    default: Option,
    then: Callable[[Option], None],
    **details: Any,
) -> Option:
    """One option. `then` makes the further choices that a click brings with it."""
    value = next(iter(_among(label, options, key)), default)
    _, widget = _bound(key, value, default, form=tuple(options))
    keep = widget.pop("on_change")

    def on_change() -> None:
        keep()
        then(st.session_state[widget["key"]])

    st.pills(label, options, default=value, required=True, on_change=on_change, **widget, **details)
    return value


@contextmanager
def tabs(names: Sequence[str], key: str) -> Iterator[str]:
    """Enter the tab that is open, and yield its name. The others are not run."""
    name = next(iter(_among("Tab", names, key)), names[0])
    initial, widget = _bound(key, name, names[0], form=tuple(names))
    with st.tabs(names, default=initial, **widget)[names.index(name)]:
        yield name


def toggle(label: str, key: str, **details: Any) -> bool:
    is_on = (view().first(key) or "").lower() == "true"
    st.toggle(label, is_on, **_bound(key, is_on, False)[1], **details)
    return is_on


def text(
    label: str, key: str, has_lines: bool = False, is_pinned: bool = False, **details: Any
) -> str:
    value = view().first(key) or ""
    (st.text_area if has_lines else st.text_input)(
        label, value, **_bound(key, value, None if is_pinned else "")[1], **details
    )
    return value


def number[Number: (int, float)](
    label: str, key: str, default: Number, low: Number, high: Number | None = None, **details: Any
) -> Number:
    value = stored_number(label, key, default, low, high)
    _, widget = _bound(key, value, default, form=(low, high))
    st.number_input(label, low, high, value, **widget, **details)
    return value


def limit[Number: (int, float)](
    label: str,
    key: str,
    step: Number,
    low: Number | None = None,
    high: Number | None = None,
    **details: Any,
) -> Number | None:
    """A number that may be left empty."""
    value = next(iter(_numbers(label, key, type(step), low, high)), None)
    initial, widget = _bound(key, value, None)
    # Only a box that has no default can be emptied, so a value from a link goes in this way.
    if initial is not None and value == initial:
        st.session_state[widget["key"]] = value
    st.number_input(label, low, high, None, step, placeholder="Any", **widget, **details)
    return value


def slider[Number: (int, float)](
    label: str, key: str, default: Any, low: Number, high: Number, step: Number, **details: Any
) -> Any:
    """A number or, if the default is two, a range."""
    found = sorted(_numbers(label, key, type(step), low, high))
    is_range = isinstance(default, tuple)
    value = default if len(found) != 1 + is_range else tuple(found) if is_range else found[0]
    _, widget = _bound(key, value, default, form=(low, high))
    st.slider(label, low, high, value, step, **widget, **details)
    return value


def pager(rows: int, size: int, key: str, subject: Hashable, shown: int = 5) -> int:
    """The offset of the chosen page. It returns to the first when the `subject` changes."""
    pages = max(1, math.ceil(rows / size))
    view().ties(key, subject)
    page = stored_number("Page", key, 1, 1, pages)
    st.pagination(pages, default=page, max_visible_pages=shown, **_bound(key, page, 1)[1])
    return size * (page - 1)


def stored_number[Number: (int, float)](
    label: str, key: str, default: Number, low: Number, high: Number | None = None
) -> Number:
    """The value of a `number`, with no widget."""
    return next(iter(_numbers(label, key, type(default), low, high)), default)


def _among(
    label: str,
    options: Sequence[Any],
    key: str,
    names: Callable[[Any], str] = str,
    is_open: bool = False,
) -> list[Any]:
    """The options that the view names, by their keys or as the menu shows them."""
    found = []
    for typed in filter(None, view().get(key) or ()):
        fitting = [item for item in options if str(item) == typed] or [
            item for item in options if names(item) == typed
        ]
        if fitting or is_open:
            found.append(fitting[0] if fitting else typed)
        else:
            view().lacks(label, typed)
    return list(dict.fromkeys(found))


def _numbers(label: str, key: str, kind: type, low: Any, high: Any) -> list[Any]:
    found = []
    for typed in filter(None, view().get(key) or ()):
        with suppress(ValueError):
            # The browser cannot hold a larger whole number.
            if (
                (-(2**53) if low is None else low)
                <= kind(typed)
                <= (2**53 - 1 if high is None else high)
            ):
                found.append(kind(typed))
                continue
        view().lacks(label, typed)
    return found


def _bound(key: str, value: Any, default: Any, form: Hashable = None) -> tuple[Any, dict[str, Any]]:
    """The value that the widget began with, and the keywords that tie it to the view.

    A browser goes on sending the old value of a widget that is out of sight. So when the view
    changes a value, or the widget's `form` changes, a new widget takes its place.
    """
    view().set(key, None if value == default else value)
    made = st.session_state.setdefault("controls", {})
    serial, initial, old_form = made.get(key, (0, None, None))
    if form != old_form or st.session_state.get(f"{key}-{serial}", ...) != value:
        serial, initial = serial + 1, value
        made[key] = serial, initial, form
    name = f"{key}-{serial}"
    return initial, {"key": name, "on_change": lambda: choose(**{key: st.session_state[name]})}
