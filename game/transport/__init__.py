"""All that touches Engine.IO, WebSocket frames, eventlet or gevent.

A connection comes in through `listener`, and is served by its engine's HTTP server (`eventlet_http`
or `gevent_http`). If it asks for a WebSocket, `websocket` takes it over. Either way it becomes an
Engine.IO `connection`, whose messages python-socketio reads with `codec` and routes with `managers`
or `redis_queue`. `sockets` puts those together, and `broadcaster` is how the service sends.

Wherever a library's own behaviour is replaced, the reason stands beside the replacement.
tests/server/test_patches.py fails when a library changes what is replaced or relied on.
"""
