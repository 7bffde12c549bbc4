"""The `coref-rank` command. Each module here registers its commands on `app`."""

import importlib
import pkgutil

from ._app import app

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")

__all__ = ["app"]
