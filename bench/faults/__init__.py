"""Fault runs: killed servers, malformed commands, and a long soak."""
