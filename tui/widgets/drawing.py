"""Drawing a frame at once.

Textual gets there by a message to each widget, one from each to the screen, and then a timer. That
adds half a millisecond to a key. It still does so for whatever is not drawn here.
"""

from textual import events, messages
from textual.message_pump import MessagePump
from textual.screen import Screen
from textual.widget import Widget

# These only wake a widget, or wait for it to be done.
_IDLE_TALK = (messages.Prompt, messages.Update, events.Callback)


def has_work_waiting(node: MessagePump) -> bool:
    waiting = (node._pending_message, *node._message_queue.values)
    return any(each and not isinstance(each, _IDLE_TALK) for each in waiting)


def draw_if_settled(screen: Screen[None]) -> None:
    """Unless a message or a key is waiting, which might change the frame again."""
    if not any(map(has_work_waiting, (screen.app, *screen.walk_children(with_self=True)))):
        draw_now(screen)


def draw_now(screen: Screen[None]) -> None:
    if screen is not screen.app.screen or screen.app._batch_count or not screen.app._dom_ready:
        return
    for widget in screen.walk_children(Widget, with_self=True):
        if widget._repaint_required and widget is not screen:
            widget._repaint_required = False
            if widget.display:
                screen._dirty_widgets.add(widget)
        if widget._layout_required:
            widget._layout_required, screen._layout_required = False, True
            for holder in widget.ancestors[:-1]:
                assert isinstance(holder, Widget)
                holder._clear_arrangement_cache()
                holder._layout_updates += 1
                if not holder.styles.auto_dimensions:
                    break
    screen._on_timer_update()
