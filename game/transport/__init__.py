"""All that touches Engine.IO, WebSocket frames, eventlet or gevent."""
