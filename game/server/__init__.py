"""The launcher: the only part that knows eventlet or gevent."""
