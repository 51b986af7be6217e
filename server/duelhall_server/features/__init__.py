"""A folder for each feature. Each joins the core by the `Feature` in its `__init__.py`."""
