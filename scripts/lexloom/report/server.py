"""The workbench over HTTP. It has no route to any file."""

import secrets
import threading
from pathlib import Path
from typing import Any
from urllib.parse import quote

from flask import Flask, Response, abort, jsonify, request
from pydantic import ValidationError, validate_call
from werkzeug.exceptions import HTTPException

from lexloom.files.errors import LexloomError
from lexloom.report.downloads import download
from lexloom.report.workbench import Workbench, run_stamp

HOST = "127.0.0.1"
_LARGEST_REQUEST = 1 << 20  # bytes
_POLICY = (
    "default-src 'none'; script-src 'nonce-{}'; style-src 'unsafe-inline'; img-src data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def application(results: Path, key: str) -> Flask:
    """All of it lies under /`key`/, as the machine's other users can reach the loopback too."""
    app, latest, lock = Flask(__name__, static_folder=None), Workbench(results), threading.Lock()
    app.config.update(TRUSTED_HOSTS=[HOST, "localhost"], MAX_CONTENT_LENGTH=_LARGEST_REQUEST)

    def workbench() -> Workbench:
        nonlocal latest
        with lock:
            if latest.stamp != run_stamp(results):
                latest = Workbench(results)
            return latest

    @app.before_request
    def refuse_strangers() -> None:
        origin = f"http://{request.host}"
        is_ours = request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
        if not is_ours or request.headers.get("Origin", origin) != origin:
            abort(403, "Another site sent this request. Paste the address into the browser.")
        if not secrets.compare_digest(request.path.split("/")[1].encode(), key.encode()):
            abort(403, "Open the whole address that the running 'lexloom serve' printed.")

    @app.get(f"/{key}/")
    def page() -> Response:
        policy = _POLICY.format((current := workbench()).nonce)
        return Response(current.html, headers={"Content-Security-Policy": policy})

    @app.post(f"/{key}/news")
    def news() -> Response:
        seen = _given()  # it must not wait for a new run's page to be made
        return jsonify(isOutdated=seen.get("run") != run_stamp(results), news=latest.news(seen))

    @app.post(f"/{key}/export")
    def export() -> Response:
        current = workbench()

        @validate_call
        def made(branch: str, form: str) -> tuple[str, bytes, str]:
            export = current.exports.get(branch) or abort(404)
            if form not in export.formats:
                abort(404)
            return download(export, form, current.folders[branch])

        name, content, notes = made(**_given())
        headers = {"X-Name": name, "X-Notes": quote(notes)}
        return Response(content, headers=headers, mimetype="application/octet-stream")

    @app.post(f"/{key}/<path:name>")
    def act(name: str) -> Response:
        return jsonify((workbench().actions.get(name) or abort(404))(**_given()))

    @app.after_request
    def guard(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    for kind in (LexloomError, OSError, ValidationError, HTTPException):
        app.register_error_handler(kind, _explained)
    return app


def _given() -> dict[str, Any]:
    return given if isinstance(given := request.json, dict) else abort(400)


def _explained(error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return Response(error.description, error.code, mimetype="text/plain")
    return Response(str(error), 500 if isinstance(error, OSError) else 400, mimetype="text/plain")
