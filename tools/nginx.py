"""Running deploy/nginx.conf on loopback, with a throwaway certificate."""

import re
import subprocess
from pathlib import Path

SITE = Path(__file__).parents[1] / "deploy" / "nginx.conf"
_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def prepare(folder: Path, port: int, upstream_ports: list[int]) -> list[str]:
    """Write nginx's files into the folder, and return the arguments that start it."""
    _make_certificate(folder)
    site = SITE.read_text().replace("listen 443", f"listen 127.0.0.1:{port}")
    site = site.replace("/etc/ssl/wordroom", str(folder))
    servers = "".join(f"server 127.0.0.1:{each} fail_timeout=2s;\n" for each in upstream_ports)
    site = re.sub(r"( *server 127\.0\.0\.1:.*\n)+", servers, site)
    paths = "".join(f"{kind}_temp_path {folder / kind};\n" for kind in _TEMPORARY)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder / 'nginx.pid'};\n"
        "events { worker_connections 4096; }\n"
        f"http {{ access_log off;\n{paths}{site}}}\n"
    )
    return ["-e", str(folder / "nginx.log"), "-c", str(folder / "nginx.conf")]


def _make_certificate(folder: Path) -> None:
    request = ["openssl", "req", "-x509", "-nodes", "-days", "30", "-subj", "/CN=localhost"]
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1"]
    names = ["-addext", "subjectAltName=DNS:localhost,IP:127.0.0.1"]
    files = ["-keyout", str(folder / "key.pem"), "-out", str(folder / "cert.pem")]
    subprocess.run([*request, *key, *names, *files], check=True, capture_output=True)
