"""How an event loop's HTTP server hands a connection back."""

from collections.abc import Callable
from contextlib import AbstractContextManager

Callback = Callable[[], None]
# Entered while a connection waits for its next request.
Idling = Callable[[], AbstractContextManager[None]]

# In the environ: call it with a function, which will be given the connection's descriptor.
TAKE_OVER = "wordroom.take_over"
