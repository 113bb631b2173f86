"""A stand-in for a language model. It replies at once, so that only our own work is timed."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

from benchmarks.inputs.datasets import write_json_lines


@contextmanager
def model_server() -> Iterator[str]:
    """Gives its address, which is on loopback."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()


def write_replies(path: Path, requests: bytes) -> Path:
    """The output of a batch."""
    replies = [
        {"custom_id": line["custom_id"], "response": {"body": _completion(line["body"])}}
        for line in map(json.loads, requests.splitlines())
    ]
    return write_json_lines(path, replies)


def _completion(request: dict[str, Any]) -> dict[str, Any]:
    """Deals the collocates to two senses."""
    collocates = list(json.loads(request["messages"][-1]["content"])["collocates"])
    senses = [
        {"number": at + 1, "gloss": f"sense {at + 1}", "collocates": collocates[at::2]}
        for at in range(2)
    ]
    message = {"content": json.dumps({"senses": senses})}
    return {"choices": [{"message": message, "finish_reason": "stop"}]}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = json.dumps(_completion(request)).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, *_arguments: object) -> None:
        """Standard error is for the rows."""
