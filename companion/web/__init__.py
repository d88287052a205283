"""The Flask app."""

from flask import Flask

from companion.hosting.hall import Hall
from companion.web import assets, chronicle, games, guards, home, live, reference, screens
from companion.web.site import Site

__all__ = ["Site", "create_app"]


def create_app(hall: Hall, site: Site | None = None) -> Flask:
    app = Flask(__name__, static_folder=None, template_folder=None)
    app.extensions["hall"], app.extensions["site"] = hall, site or Site()
    guards.install(app)
    for module in (assets, chronicle, games, home, live, reference, screens):
        app.register_blueprint(module.blueprint)
    return app
